import { memoryBlobs } from '../agent/memory-blobs';
import type { Prompt } from '../agent/prompt';
import { runTurn } from '../agent/run-turn';
import type { Model } from '../models/model';
import type { Agent } from '../toolset/agent';
import { type JsonObject, TURN_ENDINGS } from '../trace/event';
import type { Blobs, Entry } from '../trace/notes';
import type { Progress } from '../trace/progress';
import { Session } from '../trace/session';
import { estimateTokens } from '../trace/tokens';
import type { Plan } from './batch';
import type { Runner } from './runner';
import { blinded } from './tested-skill';

/** All that it takes to open a run as a chat. */
export interface Trace {
  initialState: JsonObject;
  entries: Entry[];
  blobs: Map<string, Uint8Array>;
}

export interface Played {
  trace: Trace;
  error?: string;
  tokens: number;
  tokensEstimated: boolean;
  durationMs: number;
}

interface Script {
  agent: Agent;
  /** Left out of `agent`, for the record. */
  disabledSkills?: string[];
  state?: JsonObject;
  prompts(blobs: Blobs): Prompt[];
  /** Ends the run early, before the model is asked again. */
  isDecided?(entries: readonly Entry[]): boolean;
}

const DECIDED = 'The test stopped here, because its outcome was known.';

/** One run through the loop, in a session of its own. Rejects if the batch was stopped before the run's end. */
export async function play<P extends Plan>(runner: Runner<P>, script: Script): Promise<Played> {
  const { host, maxModelCalls, state } = runner.rig;
  const [agent, disabledSkills] = [blinded(script.agent), script.disabledSkills];
  const kept = new Map<string, Uint8Array>();
  const blobs = memoryBlobs(kept);
  const decided = new AbortController();
  const entries: Entry[] = [];
  const session = new Session({ ...state, ...script.state }, [], (entry) => {
    entries.push(decided.signal.aborted ? { ...entry, event: { ...entry.event, errorMessage: DECIDED } } : entry);
    if (script.isDecided?.(entries)) decided.abort();
  });

  const cost = { tokens: 0, tokensEstimated: false };
  const model = metered(await runner.model(runner.batch.plan.model.id), cost);
  let waitedMs = 0;
  const onProgress = (progress: Progress): void => {
    if (progress.type === 'waiting') waitedMs += Math.max(0, progress.until - Date.now());
    runner.onProgress(progress);
  };
  const signal = AbortSignal.any([runner.signal, decided.signal]);
  const start = performance.now();
  let error: string | undefined;
  for (const prompt of script.prompts(blobs)) {
    await runTurn(prompt, { agent, disabledSkills, model, host, session, blobs, signal, maxModelCalls, onProgress });
    const { errorCode, errorMessage } = entries.at(-1)?.event ?? {};
    if (decided.signal.aborted) break;
    if (errorCode === TURN_ENDINGS.stopped) runner.signal.throwIfAborted();
    error = errorCode && (errorMessage ?? `The model stopped without a reply (${errorCode}).`);
    if (error) break;
  }
  const durationMs = Math.max(0, Math.round(performance.now() - start - waitedMs));
  return { trace: { initialState: session.initialState, entries, blobs: kept }, error, ...cost, durationMs };
}

/** Adds up the tokens that the model reports, and estimates them where it reports none. */
function metered(model: Model, cost: Pick<Played, 'tokens' | 'tokensEstimated'>): Model {
  return {
    id: model.id,
    async generate(request, options) {
      const reply = await model.generate(request, options);
      const reported = reply.usage?.totalTokenCount;
      cost.tokens += reported || estimateTokens(request) + estimateTokens(reply.parts);
      cost.tokensEstimated ||= !reported;
      return reply;
    },
  };
}
