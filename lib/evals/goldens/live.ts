import { memoryBlobs } from '../../agent/memory-blobs';
import { runTurn, type TurnOptions } from '../../agent/run-turn';
import { millisecondsSince } from '../../toolset/answer-calls';
import { sameJson } from '../../trace/allowances';
import { type Difference, numberedSteps } from '../../trace/difference';
import { sortKeys } from '../../trace/golden';
import type { Recording } from '../../trace/recording';
import { Session } from '../../trace/session';
import type { Step } from '../../trace/step';
import { stepsIn, turnsOf } from '../../trace/steps';
import { isUserError } from '../../user-error';
import { initialStateOn, type Replay, recordedTurns } from './replay';
import { brokenResult } from './result';
import { agentOn, type Stage, stageFor } from './stage';

interface LiveOptions extends Pick<TurnOptions, 'model' | 'host' | 'signal' | 'maxModelCalls'> {
  ignoreArgs: boolean;
}

/** Sends a recording's prompts to a model. Each turn must make the recorded calls in order, and may make others. */
export async function playLive(
  recording: Recording,
  given: Stage,
  { ignoreArgs, ...options }: LiveOptions,
): Promise<Replay> {
  const start = performance.now();
  const stage = stageFor(recording, given);
  const session = new Session(initialStateOn(stage, recording));
  const run = { entries: session.entries, initialState: session.initialState, blobs: memoryBlobs() };
  const stepCount = numberedSteps(stepsIn(recording.entries)).length;
  const blank = { durationMs: 0, stepCount, differences: [], remarks: [], standIns: [] };
  if (stage.kind === 'none') return { ...run, result: { ...blank, status: 'partial', standIns: ['the agent'] } };

  try {
    for (const { prompt, disabledSkills } of recordedTurns(recording)) {
      const agent = agentOn(stage, recording, disabledSkills);
      await runTurn(prompt, { ...options, agent, session, blobs: run.blobs, disabledSkills });
      options.signal.throwIfAborted();
      const ending = stepsIn(session.entries.slice(-1)).find(({ kind }) => kind === 'ending');
      if (ending) return { ...run, result: brokenResult(`The turn ended with ${ending.name}. ${ending.problem}`) };
    }
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { ...run, result: brokenResult(error.message) };
  }
  const differences = firstMissingCall(recording, session, ignoreArgs);
  const status = differences.length > 0 ? 'failed' : 'passed';
  return { ...run, result: { ...blank, status, differences, durationMs: millisecondsSince(start) } };
}

function firstMissingCall({ entries }: Recording, session: Session, ignoreArgs: boolean): Difference[] {
  const turns = turnsOf(entries);
  const made = turnsOf(session.entries);
  const lineOf = ({ name, call }: Step): string =>
    ignoreArgs ? name : `${name} ${JSON.stringify(sortKeys(call?.args))}`;
  for (const [index, { steps }] of turns.filter((turn) => turn.steps[0]?.kind === 'prompt').entries()) {
    const wanted = steps.filter(({ call }) => call);
    const calls = made[index]?.steps.filter(({ call }) => call) ?? [];
    let found = 0;
    for (const { name, call } of calls) {
      if (name === wanted[found]?.name && (ignoreArgs || sameJson(call?.args, wanted[found]?.call?.args))) found++;
    }
    const missing = wanted[found];
    if (!missing) continue;
    const { name, subject, skill, file } = missing;
    const step = numberedSteps(turns.flatMap((turn) => turn.steps)).indexOf(missing) + 1;
    const fields = [{ field: 'calls', recorded: wanted.map(lineOf).join('\n'), now: calls.map(lineOf).join('\n') }];
    const title = `The model did not call ${name} as recorded`;
    return [{ step, name, subject, skill, file, title, fields, cause: 'live', broke: true, stillQuoted: [] }];
  }
  return [];
}
