import { ownValue } from '../../trace/allowances';
import type { Difference } from '../../trace/difference';
import { isObject, type JsonObject } from '../../trace/event';
import { sortKeys } from '../../trace/golden';
import type { Entry } from '../../trace/notes';
import type { Recording } from '../../trace/recording';
import { rewriteJson } from '../../trace/rewrite-json';
import { activeSkillsKey, skillRecordsKey } from '../../trace/state';
import type { Step } from '../../trace/step';
import { stepsIn } from '../../trace/steps';
import { UserError } from '../../user-error';

/** The text of a trace with some differences taken over from a replay. All else keeps its bytes and its spelling. */
export function acceptInto(
  text: string,
  recording: Recording,
  replay: readonly Entry[],
  differences: readonly Difference[],
): string {
  if (recording.format === 'evalset') {
    throw new UserError('invalid', 'An evalset is not changed by accepting. Open the case, and save it as a test.');
  }
  const trace = JSON.parse(text);
  const events: JsonObject[] = trace.events.filter((event: JsonObject) => !event.partial);
  const byCall = (entries: readonly Entry[]): Map<string | undefined, Step> =>
    new Map(stepsIn(entries).map((step) => [step.call?.id, step]));
  const [recordedSteps, replayedSteps] = [byCall(recording.entries), byCall(replay)];

  for (const { callId, fields } of differences) {
    if (callId === undefined) {
      renameAgent(events, String(fields[0]?.recorded), String(fields[0]?.now));
      continue;
    }
    const at = recordedSteps.get(callId)?.resultIndex ?? -1;
    const { response: now = {}, resultIndex = -1 } = replayedSteps.get(callId) ?? {};
    const event = events[at] ?? {};
    const position = recording.entries[at]?.event.content?.parts.findIndex(
      (part) => part.functionResponse?.id === callId,
    );
    const result = objectAt((event.content as { parts: JsonObject[] }).parts[position ?? -1] ?? {}, 'functionResponse');

    for (const key of new Set(fields.map(({ field }) => field.split('.')[0] ?? ''))) {
      if (key === 'stateDelta' || key === 'artifactDelta')
        setDelta(event, key, replay[resultIndex]?.event.actions?.[key]);
      else if (key === 'error') result.response = sortKeys(now);
      else result.response = sortKeys(withFieldsOf(objectAt(result, 'response'), now, key));
    }
  }
  return rewriteJson(text, trace);
}

/** A changed field is named by its path, so one whose own name has a dot is found by its start. */
function withFieldsOf(recorded: JsonObject, now: JsonObject, start: string): JsonObject {
  const keys = Object.keys({ ...recorded, ...now }).filter((key) => key.split('.')[0] === start);
  return { ...recorded, ...Object.fromEntries(keys.map((key) => [key, ownValue(now, key)])) };
}

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function objectAt(parent: JsonObject, key: string): JsonObject {
  const value = parent[key] ?? parent[snakeCase(key)];
  return isObject(value) ? value : {};
}

function setDelta(event: JsonObject, key: string, delta: JsonObject | undefined): void {
  const old = objectAt(event, 'actions');
  const spelled = snakeCase(key) in old || 'invocation_id' in event ? snakeCase(key) : key;
  const actions = { ...old, [spelled]: delta };
  event.actions = Object.values(actions).some(Boolean) ? actions : undefined;
}

function renameAgent(events: JsonObject[], from: string, to: string): void {
  const keys = new Map([activeSkillsKey, skillRecordsKey].map((keyOf) => [keyOf(from), keyOf(to)]));
  for (const event of events.filter(({ author }) => author === from)) {
    event.author = to;
    objectAt(event, 'nodeInfo').path = `${to}@1`;
    const delta = Object.entries(objectAt(objectAt(event, 'actions'), 'stateDelta'));
    if (delta.length > 0)
      setDelta(event, 'stateDelta', Object.fromEntries(delta.map(([key, value]) => [keys.get(key) ?? key, value])));
  }
}
