import { memoryBlobs } from '../../agent/memory-blobs';
import type { Prompt } from '../../agent/prompt';
import { runTurn, type TurnOptions } from '../../agent/run-turn';
import { recordedModel } from '../../models/recorded';
import { millisecondsSince } from '../../toolset/answer-calls';
import { compareReplay } from '../../trace/compare';
import { numberedSteps } from '../../trace/difference';
import type { AdkEvent, JsonObject } from '../../trace/event';
import { callNotesOf } from '../../trace/files';
import type { Blobs, Entry } from '../../trace/notes';
import type { Recording } from '../../trace/recording';
import { Session } from '../../trace/session';
import { stepsIn, turnsOf } from '../../trace/steps';
import { isUserError, UserError } from '../../user-error';
import { brokenResult, type TestResult } from './result';
import { agentOn, type Stage, stageFor } from './stage';
import { standInsFor } from './stand-ins';

/** A run that was made again, and how it went. */
export interface Replay {
  result: TestResult;
  entries: readonly Entry[];
  initialState: JsonObject;
  blobs: Blobs;
}

export type ReplayOptions = Pick<TurnOptions, 'host' | 'signal'>;

interface RecordedTurn {
  prompt: Prompt;
  disabledSkills?: string[];
  /** What followed the prompt, without a forced load. */
  events: AdkEvent[];
}

export function recordedTurns({ entries }: Recording): RecordedTurn[] {
  const turns: RecordedTurn[] = [];
  // Callbacks and clients change the state in events of their own. The next prompt, or their own, carries that.
  let stateDelta: JsonObject = {};
  for (const { start, end, steps } of turnsOf(entries)) {
    const [first, ...rest] = entries.slice(start, end);
    for (const { kind, changes } of steps) {
      if (kind !== 'call') for (const { key, after } of changes) stateDelta[key] = after;
    }
    if (steps[0]?.kind !== 'prompt') {
      if (steps.some(({ kind }) => kind !== 'state'))
        throw new UserError('invalid', 'It does not start with a prompt.');
      continue;
    }
    const forcedSkill = steps.find(({ forced }) => forced)?.skill;
    turns.push({
      prompt: { parts: first?.event.content?.parts ?? [], stateDelta, forcedSkill },
      disabledSkills: first?.notes.turn?.disabledSkills,
      events: rest.flatMap(({ event, notes }) => (notes.forced ? [] : event)),
    });
    stateDelta = {};
  }
  return turns;
}

export function initialStateOn({ workspace }: Stage, { initialState }: Recording): JsonObject {
  return initialState ?? workspace?.config.state ?? {};
}

/** Plays a recording's prompts and replies through the loop, and compares what comes of them. */
export async function replay(recording: Recording, given: Stage, { host, signal }: ReplayOptions): Promise<Replay> {
  const start = performance.now();
  const stage = stageFor(recording, given);
  const session = new Session(initialStateOn(stage, recording));
  const run = { entries: session.entries, initialState: session.initialState, blobs: memoryBlobs() };
  const steps = numberedSteps(stepsIn(recording.entries));
  if (steps.length === 0) return { ...run, result: brokenResult('It has no reply to replay.') };

  // The loop would make a missing sandbox the script's result, which could then be accepted.
  let noSandbox: unknown;
  const sandbox: typeof host.sandbox = () =>
    host.sandbox().catch((error: unknown) => {
      noSandbox = error;
      throw error;
    });
  const common = {
    session,
    blobs: run.blobs,
    signal,
    host: { ...host, sandbox },
    maxModelCalls: Number.POSITIVE_INFINITY,
  };
  const standIn = standInsFor(recording, stage);
  try {
    const agents = new Map<string, TurnOptions['agent']>();
    for (const { prompt, disabledSkills, events } of recordedTurns(recording)) {
      const agent = agents.get(String(disabledSkills)) ?? agentOn(stage, recording, disabledSkills);
      agents.set(String(disabledSkills), agent);
      await runTurn(prompt, { ...common, agent, model: recordedModel(events), disabledSkills, standIn });
      signal.throwIfAborted();
    }
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { ...run, result: brokenResult(error.message) };
  }
  if (noSandbox) throw noSandbox;

  const { differences, remarks } = compareReplay(recording, session.entries);
  const standIns = new Set(callNotesOf(session.entries).flatMap(({ standIn }) => standIn ?? []));
  if (stage.kind === 'none' && standIns.size === 0) standIns.add('the agent');
  for (const { call, response, name } of steps)
    if (call && !response) standIns.add(`the call of ${name}, whose result was not kept`);
  return {
    ...run,
    result: {
      status: differences.length > 0 ? 'failed' : standIns.size > 0 ? 'partial' : 'passed',
      durationMs: millisecondsSince(start),
      stepCount: steps.length,
      differences,
      remarks: stage.kind === 'workspace' ? remarks : remarks.filter(({ kind }) => kind !== 'request'),
      standIns: [...standIns],
    },
  };
}
