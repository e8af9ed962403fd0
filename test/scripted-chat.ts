import { afterAll } from 'vitest';
import { memoryBlobs } from '@/lib/agent/memory-blobs';
import { readPrompt } from '@/lib/agent/prompt';
import { runTurn, type TurnOptions } from '@/lib/agent/run-turn';
import type { Model, ModelReply } from '@/lib/models/model';
import { openSandbox } from '@/lib/sandbox/open-sandbox';
import { type JsonObject, type Part, responsesOf } from '@/lib/trace/event';
import { callNotesOf } from '@/lib/trace/files';
import type { ModelRequest } from '@/lib/trace/request';
import { Session } from '@/lib/trace/session';
import { agentOf } from '@/lib/workspace/agent-of';
import { readWorkspace } from '@/lib/workspace/workspace';
import { type Files, workspaceFolder } from './workspace-folder';

let sandbox: ReturnType<typeof openSandbox> | undefined;
afterAll(async () => (await sandbox)?.close());

export const host = {
  outputBytes: 1000,
  sandbox() {
    sandbox ??= openSandbox({ choice: 'auto' });
    return sandbox;
  },
};

export const call = (name: string, args: JsonObject = {}): Part => ({ functionCall: { id: '', name, args } });
export const load = (skill_name: unknown) => call('load_skill', { skill_name });
export const unload = (skill_name: string) => call('unload_skill', { skill_name });
export const read = (skill_name: string, file_path: unknown) => call('load_skill_resource', { skill_name, file_path });
export const script = (skill_name: string, file_path: string, more = {}) =>
  call('run_skill_script', { skill_name, file_path, ...more });

type Reply = Part | Part[] | ModelReply | Error;

/** A session over real files and the real sandbox, whose model says what the test tells it to. */
export function scriptedChat(files: Files, state?: JsonObject) {
  const folder = workspaceFolder(files);
  const session = new Session(state ?? readWorkspace(folder).config.state);
  const blobs = memoryBlobs();
  const requests: ModelRequest[] = [];

  /** Plays a turn. The model gives these replies, then "Done.". */
  async function turn(
    replies: Reply[],
    { prompt = 'Go.', ...options }: Partial<TurnOptions> & { prompt?: string } = {},
  ) {
    const model: Model = {
      id: 'scripted',
      async generate(request) {
        requests.push(request);
        const reply = replies.shift() ?? { text: 'Done.' };
        if (reply instanceof Error) throw reply;
        return 'finishReason' in reply ? reply : { parts: [reply].flat(), finishReason: 'STOP' };
      },
    };
    const start = session.entries.length;
    const agent = agentOf(readWorkspace(folder), options.disabledSkills);
    const signal = new AbortController().signal;
    await runTurn(readPrompt([{ text: prompt }], agent), {
      agent,
      model,
      host,
      session,
      blobs,
      signal,
      maxModelCalls: 50,
      ...options,
    });
    const entries = session.entries.slice(start);
    const results = entries.flatMap(({ event }) => responsesOf(event.content).map(({ response }) => response));
    return {
      entries,
      results,
      codes: results.map((result) => result.error_code),
      notes: callNotesOf(entries),
      last: entries.at(-1)?.event,
    };
  }

  const offered = () => requests.at(-1)?.tools.map(({ name }) => name);
  return { folder, session, blobs, requests, turn, offered, system: () => requests.at(-1)?.system ?? '' };
}
