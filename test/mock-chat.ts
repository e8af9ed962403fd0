import { memoryBlobs } from '@/lib/agent/memory-blobs';
import { readPrompt } from '@/lib/agent/prompt';
import { runTurn } from '@/lib/agent/run-turn';
import type { Model } from '@/lib/models/model';
import type { Sandbox } from '@/lib/sandbox/sandbox';
import { callsOf, responsesOf, textOf } from '@/lib/trace/event';
import { Session } from '@/lib/trace/session';
import { agentOf } from '@/lib/workspace/agent-of';
import { readWorkspace } from '@/lib/workspace/workspace';

/** A chat through the real loop. The function that it returns plays one turn. */
export function chatWith(model: Model, root: string, sandbox: Sandbox) {
  const session = new Session(readWorkspace(root).config.state, [], () => {});
  const host = { outputBytes: 100_000, sandbox: async () => sandbox };
  const rest = { model, host, session, blobs: memoryBlobs(), signal: new AbortController().signal, maxModelCalls: 30 };

  return async (text: string) => {
    const agent = agentOf(readWorkspace(root));
    const start = session.entries.length;
    await runTurn(readPrompt([{ text }], agent), { ...rest, agent });
    const events = session.entries.slice(start).map(({ event }) => event);
    const failure = events.find(({ errorCode }) => errorCode);
    if (failure) throw new Error(`${failure.errorCode}: ${failure.errorMessage}`);
    return {
      calls: events.flatMap(({ content }) => callsOf(content)).map(({ name, args }) => ({ name, args })),
      results: events.flatMap(({ content }) => responsesOf(content)).map(({ response }) => response),
      answer: textOf(events.at(-1)?.content),
    };
  };
}
