import { comparableField, keysOfBoth, ownValue, sameJson } from './allowances';
import { type Difference, type FieldChange, numberedSteps, stillQuoted, titleOf } from './difference';
import { isEnvironmentTool } from './environment-calls';
import { type Actions, isObject, type JsonObject } from './event';
import { fingerprintOf } from './golden';
import { listedSkills } from './listing';
import type { Entry } from './notes';
import { agentNameOf, type Recording } from './recording';
import { withoutTempKeys } from './state';
import type { Step } from './step';
import { stepsIn } from './steps';

/** Something that is not as it was recorded, and fails no test. */
interface Remark {
  kind: 'older-adk' | 'catalogue' | 'request';
  message: string;
}

export interface Comparison {
  /** In the order of their steps. */
  differences: Difference[];
  remarks: Remark[];
}

const FIRST_FIELDS = ['instructions', 'content', 'stdout', 'stderr', 'result', 'frontmatter'];
/** Later replies are searched for lost words only this far, so that a long run costs no more per step. */
const QUOTING_STEPS = 20;

/** Compares a replay with its recording. The replies are the recording's own, so only what came of them can differ. */
export function compareReplay(recording: Recording, replay: readonly Entry[]): Comparison {
  const steps = numberedSteps(stepsIn(recording.entries));
  const replayed = new Map(stepsIn(replay).map((step) => [step.call?.id, step]));
  const used = new Set(steps.flatMap(({ skill }) => skill ?? []));
  const mayBeOlder =
    !recording.entries.some(fingerprintOf) &&
    !steps.some((step) => step.tool === 'load_skill' && step.response?.resources);
  const remarks = new Map<string, Remark['kind']>();
  const differences = renamedAgent(recording, replay, steps[0]);
  // Under another name every state key differs, which tells nothing more.
  const comparesActions = recording.format !== 'evalset' && differences.length === 0;
  const actions = comparesActions ? actionChanges(recording.entries, replay, steps, replayed) : undefined;

  for (const [index, recorded] of steps.entries()) {
    const now = recorded.call && replayed.get(recorded.call.id);
    if (!recorded.response || !now?.response) continue;
    let fields = resultChanges(recorded.response, now.response, now, recording.format);
    let { skill } = now;

    const [listedThen, listedNow] = [listedSkills(recorded), listedSkills(now)];
    if (fields.length > 0 && listedThen && listedNow) {
      const changed = keysOfMaps(listedThen, listedNow).filter((name) => listedThen.get(name) !== listedNow.get(name));
      const [before, after] = [linesOf(listedThen, used), linesOf(listedNow, used)];
      fields = before === after ? [] : [{ field: 'result', recorded: before, now: after }];
      skill = changed.find((name) => used.has(name));
      if (fields.length === 0) remarks.set(catalogueRemark(changed), 'catalogue');
    }
    if (mayBeOlder && now.tool === 'load_skill' && fields.some(({ field }) => field === 'resources')) {
      fields = fields.filter(({ field }) => field !== 'resources');
      remarks.set('It was recorded by an older ADK, whose load_skill did not yet return "resources".', 'older-adk');
    }

    fields.push(...(actions?.get(recorded) ?? []));
    const [first] = fields;
    if (!first) continue;
    const broke = now.outcome === 'error' && recorded.outcome !== 'error';
    differences.push({
      step: index + 1,
      callId: now.call?.id,
      name: now.name,
      subject: now.subject,
      skill,
      file: now.file,
      title: titleOf(recorded, now, first),
      fields,
      cause: JSON.stringify([skill ?? now.name, now.file, broke]),
      broke,
      stillQuoted: broke ? [] : stillQuoted(fields, steps.slice(index + 1, index + 1 + QUOTING_STEPS)),
    });
  }

  if (!sameRequests(recording.entries, replay)) {
    remarks.set('The replies were recorded under another system instruction, or other tool schemas.', 'request');
  }
  return { differences, remarks: [...remarks].map(([message, kind]) => ({ kind, message })) };
}

function renamedAgent({ entries, format }: Recording, replay: readonly Entry[], first?: Step): Difference[] {
  const [recorded, now] = [agentNameOf(entries), agentNameOf(replay)];
  if (!first || recorded === now || format === 'evalset') return [];
  const fields = [{ field: 'author', recorded, now }];
  const { name, subject } = first;
  return [
    {
      step: 1,
      name,
      subject,
      title: 'The agent has another name',
      fields,
      cause: 'author',
      broke: false,
      stillQuoted: [],
    },
  ];
}

function resultChanges(recorded: JsonObject, now: JsonObject, step: Step, format: Recording['format']): FieldChange[] {
  // A tool's own error has the shape of the loop's answer for a missing tool, but not its mention of the name.
  const isGone = step.notes?.notOffered && format === 'skillyard' && !String(recorded.error).includes(step.name);
  if (isGone || 'error' in recorded !== 'error' in now) return [{ field: 'error', recorded, now }];
  // What the workspace's own tools say is data, even under a name such as `detail`.
  const isOwnWording =
    step.tool !== undefined ||
    isEnvironmentTool(step.name) ||
    now.error_code === 'EXECUTION_ERROR' ||
    step.notes?.notOffered;
  const comparable = isOwnWording ? comparableField : ownValue;
  const first = step.outcome === 'error' ? ['stderr', ...FIRST_FIELDS] : FIRST_FIELDS;
  return [...new Set([...first, ...keysOfBoth(recorded, now)])]
    .filter((key) => !sameJson(comparable(recorded, key), comparable(now, key)))
    .flatMap((key) => changesBelow(key, ownValue(recorded, key), ownValue(now, key)));
}

export function changesBelow(field: string, recorded: unknown, now: unknown): FieldChange[] {
  if (!isObject(recorded) || !isObject(now)) return sameJson(recorded, now) ? [] : [{ field, recorded, now }];
  return keysOfBoth(recorded, now).flatMap((key) =>
    changesBelow(`${field}.${key}`, ownValue(recorded, key), ownValue(now, key)),
  );
}

/** One event answers all the calls of a reply, so a change in its deltas goes to the call that is its likeliest cause. */
function actionChanges(
  entries: readonly Entry[],
  replay: readonly Entry[],
  steps: readonly Step[],
  replayed: ReadonlyMap<string | undefined, Step>,
): Map<Step, FieldChange[]> {
  const groups = new Map<number, { recorded: Step; now: Step }[]>();
  for (const recorded of steps) {
    const now = recorded.call && replayed.get(recorded.call.id);
    if (!recorded.response || now?.resultIndex === undefined) continue;
    groups.set(now.resultIndex, [...(groups.get(now.resultIndex) ?? []), { recorded, now }]);
  }

  const changes = new Map<Step, FieldChange[]>();
  for (const [resultIndex, pairs] of groups) {
    if (pairs.some(({ now }) => now.notes?.standIn)) continue;
    const before = deltasOf(pairs.map(({ recorded }) => entries[recorded.resultIndex ?? -1]?.event.actions));
    const after = deltasOf([replay[resultIndex]?.event.actions]);
    const fields = keysOfBoth(before, after).flatMap((key) => changesBelow(key, before[key], after[key]));
    const cause =
      pairs.find(({ recorded, now }) => recorded.outcome !== now.outcome) ??
      pairs.find(({ now }) => now.changes.length > 0 || now.notes?.files) ??
      pairs[0];
    if (cause) changes.set(cause.recorded, fields);
  }
  return changes;
}

function deltasOf(actions: (Actions | undefined)[]): JsonObject {
  return {
    stateDelta: withoutTempKeys(Object.assign({}, ...actions.map((each) => each?.stateDelta))),
    artifactDelta: Object.assign({}, ...actions.map((each) => each?.artifactDelta)),
  };
}

function keysOfMaps(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])];
}

function linesOf(listed: ReadonlyMap<string, string>, used: ReadonlySet<string>): string {
  return [...listed].flatMap(([name, description]) => (used.has(name) ? `${name}: ${description}` : [])).join('\n');
}

function catalogueRemark(changed: readonly string[]): string {
  if (changed.length === 0) return 'The catalogue is in another order.';
  const names = changed.slice(0, 3).join(', ') + (changed.length > 3 ? ` and ${changed.length - 3} more` : '');
  return `The catalogue differs in ${names}, which this test does not use.`;
}

function sameRequests(recorded: readonly Entry[], replay: readonly Entry[]): boolean {
  const current = new Set(replay.map(fingerprintOf));
  return recorded.every((entry) => !fingerprintOf(entry) || current.has(fingerprintOf(entry)));
}
