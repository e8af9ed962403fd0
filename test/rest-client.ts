import { onTestFinished } from 'vitest';
import { startMockGemini } from './mock-gemini';
import type { Wire } from './mock-server';
import { startSkillyard } from './skillyard-process';
import { type Files, workspaceFolder } from './workspace-folder';

export const SESSIONS = '/apps/yard/users/u/sessions';
export const WORKSPACE = '/api/workspaces/yard';

export function message(sessionId: string, text: string, more = {}) {
  return { appName: 'yard', userId: 'u', sessionId, newMessage: { role: 'user', parts: [{ text }] }, ...more };
}

export function restClient(origin: string) {
  const send = (method: string, path: string, body?: unknown, signal?: AbortSignal) =>
    fetch(origin + path, { method, signal, body: typeof body === 'string' ? body : JSON.stringify(body) });

  async function ask(method: string, path: string, body?: unknown): Promise<{ status: number; body: Wire }> {
    const response = await send(method, path, body);
    return { status: response.status, body: await response.json() };
  }

  /** The returned list fills with the stream's messages. */
  async function listen(method: string, path: string, body?: unknown) {
    const abort = new AbortController();
    onTestFinished(() => abort.abort());
    const response = await send(method, path, body, abort.signal);
    const messages: Wire[] = [];
    const read = async () => {
      let rest = '';
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
        const blocks = (rest + text).split('\n\n');
        rest = blocks.pop();
        messages.push(
          ...blocks.filter((block) => block.startsWith('data: ')).map((block) => JSON.parse(block.slice(6))),
        );
      }
    };
    return { messages, ended: read().catch(() => {}), leave: () => abort.abort() };
  }

  return {
    ask,
    listen,
    get: async (path: string) => (await ask('GET', path)).body,
    post: async (path: string, body?: unknown) => (await ask('POST', path, body)).body,
  };
}

type Reply = Parameters<typeof startMockGemini>[0];

/** The built server on a new workspace named `yard`, with a loopback Gemini as its model. */
export function servedWorkspace(files: Files, reply?: Reply, args?: string[]) {
  return serve({ folder: workspaceFolder(files), home: workspaceFolder() }, reply, args);
}

export async function serve(
  { folder, home }: { folder: string; home: string },
  reply: Reply = () => [{ text: 'Done.' }],
  args: string[] = [],
) {
  const gemini = await startMockGemini(reply);
  onTestFinished(() => gemini.close());
  const variables = { SKILLYARD_HOME: home, GOOGLE_API_KEY: 'test-key', GOOGLE_GEMINI_BASE_URL: gemini.url };
  const start = async () => {
    const server = await startSkillyard([folder, ...args], variables);
    onTestFinished(() => server.stop());
    return { server, ...restClient(server.origin) };
  };
  return { folder, home, gemini, variables, start, ...(await start()) };
}
