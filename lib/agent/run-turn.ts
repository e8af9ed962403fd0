import { type Model, ModelError } from '../models/model';
import type { Agent } from '../toolset/agent';
import { answerCalls, millisecondsSince } from '../toolset/answer-calls';
import { missesOf } from '../toolset/lookup';
import { toolsOnOffer } from '../toolset/offer';
import { withServerTools } from '../toolset/server-tools';
import type { ScriptHost, Tool, Turn } from '../toolset/tool';
import { loadSkill } from '../toolset/tools/load-skill';
import { callsOf, type FunctionCall, TURN_ENDINGS } from '../trace/event';
import type { Blobs, CallNotes, Notes } from '../trace/notes';
import type { Progress } from '../trace/progress';
import type { Session } from '../trace/session';
import { withoutTempKeys } from '../trace/state';
import { prefixed } from '../trace/tool-names';
import { messageOf } from '../user-error';
import { maskedModel, maskedPrompt } from './masked';
import type { Prompt } from './prompt';
import { lastTurnOf, TurnRecord } from './record';
import { buildRequest } from './request';

export interface TurnOptions {
  agent: Agent;
  model: Model;
  host: ScriptHost;
  session: Session;
  blobs: Blobs;
  signal: AbortSignal;
  maxModelCalls: number;
  /** The skills that were left out of `agent`, for the record. */
  disabledSkills?: string[];
  stream?: boolean;
  standIn?: Turn['standIn'];
  onProgress?(progress: Progress): void;
}

/**
 * Plays one prompt to its end; with none, it goes on with the session's last turn.
 * Whatever goes wrong becomes an event; it rejects only if one cannot be stored.
 */
export async function runTurn(given: Prompt | undefined, options: TurnOptions): Promise<void> {
  const prompt = given && maskedPrompt(given, options.host.mask?.());
  const { agent, session, signal, maxModelCalls, onProgress = () => {} } = options;
  lastTurnOf(session, agent.name).answerOpenCalls();

  let running: Record<string, CallNotes> = {};
  const id = prompt ? recordPrompt(prompt, options) : (session.entries.at(-1)?.event.invocationId ?? '');
  const record = new TurnRecord(session, agent.name, id);
  const turn: Turn = {
    id,
    agent: agent.mcpServers?.length ? await withServerTools(agent, options.host, signal) : agent,
    host: options.host,
    blobs: options.blobs,
    signal,
    state: { ...session.state, ...(prompt ? prompt.stateDelta : missesOf(id, session.entries)) },
    standIn: options.standIn,
    entries: session.entries,
    runningCalls: () => Object.values(running),
  };

  async function answer(calls: FunctionCall[], tools: ReadonlyMap<string, Tool>): Promise<void> {
    const { parts, actions } = await answerCalls(calls, tools, turn, running, onProgress);
    record.append({ content: { role: 'user', parts }, actions }, { calls: running });
    running = {};
  }

  if (prompt?.forcedSkill) {
    const name = prefixed('load_skill', agent.options.tool_name_prefix);
    const functionCall = { id: '', name, args: { skill_name: prompt.forcedSkill } };
    const { event } = record.reply({ parts: [{ functionCall }], finishReason: 'STOP' }, { forced: true });
    await answer(callsOf(event.content), toolsOnOffer(turn).set(name, loadSkill));
  }

  for (let step = 0; step < maxModelCalls && !signal.aborted; step++) {
    const tools = toolsOnOffer(turn);
    const calls = await askModel(turn, tools, record, options);
    if (calls.length === 0) return;
    await answer(calls, tools);
  }
  if (signal.aborted) record.fail(...abortEnding(signal));
  else
    record.fail(
      TURN_ENDINGS.callLimit,
      `The turn reached its limit of ${maxModelCalls} model calls. --max-model-calls raises it.`,
    );
}

function recordPrompt({ parts, stateDelta }: Prompt, { session, agent, model, disabledSkills }: TurnOptions): string {
  const invocationId = session.nextId('i');
  const stored = withoutTempKeys(stateDelta ?? {});
  const actions = Object.keys(stored).length > 0 ? { stateDelta: stored } : undefined;
  session.append(
    { invocationId, author: 'user', nodeInfo: { path: '' }, content: { role: 'user', parts }, actions },
    {
      turn: {
        model: model.id,
        toolPrefix: agent.options.tool_name_prefix,
        ...(disabledSkills?.length && { disabledSkills }),
      },
    },
  );
  return invocationId;
}

/** Records the model's reply or its failure, and returns the calls that wait for a result. */
async function askModel(
  turn: Turn,
  tools: ReadonlyMap<string, Tool>,
  record: TurnRecord,
  options: TurnOptions,
): Promise<FunctionCall[]> {
  const { session, signal, stream = false } = options;
  const model = maskedModel(options.model, turn.host.mask?.());
  const { request, notes } = buildRequest(turn, tools, session.entries);
  let text = '';
  const onProgress = (progress: Progress): void => {
    text = progress.type === 'text' ? text + progress.text : '';
    options.onProgress?.(progress);
  };
  const start = performance.now();
  const timed = (): Notes => ({ request: { ...notes, durationMs: millisecondsSince(start) } });

  const reply = await model.generate(request, { signal, stream, onProgress }).catch((error: unknown) => {
    const code = error instanceof ModelError ? error.code : TURN_ENDINGS.internal;
    const [errorCode, errorMessage] = signal.aborted ? abortEnding(signal) : [code, messageOf(error)];
    record.fail(errorCode, errorMessage, { ...timed(), ...(text && { unfinishedText: text }) });
  });
  return reply ? callsOf(record.reply(reply, { ...timed(), providerData: reply.providerData }).event.content) : [];
}

export const INTERRUPTION = [TURN_ENDINGS.interrupted, 'Skillyard shut down in the middle of this turn.'] as const;

/** Abort with `TURN_ENDINGS.interrupted` as the reason when it was not the person who stopped the turn. */
function abortEnding(signal: AbortSignal): readonly [string, string] {
  return signal.reason === TURN_ENDINGS.interrupted ? INTERRUPTION : [TURN_ENDINGS.stopped, 'You stopped this turn.'];
}
