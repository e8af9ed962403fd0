import { onTestFinished } from 'vitest';
import type { Provider } from '@/lib/models/catalogue';
import { anthropic } from '@/lib/models/providers/anthropic';
import { compatible, ollama } from '@/lib/models/providers/compatible';
import { google } from '@/lib/models/providers/google';
import { DEFAULT_LIMITS, type Limits } from '@/lib/models/providers/limits';
import { openai } from '@/lib/models/providers/openai';
import { providerModel } from '@/lib/models/providers/provider-model';
import type { Progress } from '@/lib/trace/progress';
import type { Message, ModelRequest } from '@/lib/trace/request';
import { startMockAnthropic } from './mock-anthropic';
import { startMockCompatible } from './mock-compatible';
import { startMockGemini } from './mock-gemini';
import { startMockOpenAi } from './mock-openai';
import type { Wire } from './mock-server';

export const MOCK_KEY = 'sk-mock-0123456789';

const chat = { start: startMockCompatible, name: 'org/model:8b', path: '', text: (content: string) => ({ content }) };
const SETUPS = {
  google: {
    dialect: google,
    start: startMockGemini,
    name: 'gemini-flash-latest',
    path: '',
    text: (text: string) => [{ text }],
  },
  anthropic: {
    dialect: anthropic,
    start: startMockAnthropic,
    name: 'claude-sonnet-5-6',
    path: '',
    text: (text: string) => ({ content: [{ type: 'text', text }] }),
  },
  openai: {
    dialect: openai,
    start: startMockOpenAi,
    name: 'gpt-5.4-mini',
    path: '/v1',
    text: (text: string) => ({ output: [{ type: 'message', text }] }),
  },
  ollama: { dialect: ollama, ...chat },
  compatible: { dialect: compatible, ...chat },
};

export const HELLO: Message = { role: 'user', parts: [{ text: 'Hello' }] };

/**
 * A real provider package talking to its mock, for one test. The replies are served in order, and the last one
 * repeats. A string stands for a reply of that text.
 */
export async function mockedProvider(
  provider: Provider,
  stream: boolean,
  replies: Wire[],
  limits: Partial<Limits> = {},
) {
  const { dialect, start, name, path, text } = SETUPS[provider];
  const mock = await start((): Wire => {
    const reply = replies[mock.requests.length - 1] ?? replies.at(-1);
    return typeof reply === 'string' ? text(reply) : reply;
  });
  onTestFinished(() => mock.close());
  const endpoint = { provider, name, address: mock.url + path, apiKey: MOCK_KEY };
  const model = providerModel(`${provider}/${name}`, endpoint, dialect, { ...DEFAULT_LIMITS, backoffMs: 1, ...limits });
  const progress: Progress[] = [];
  const ask = (request: Partial<ModelRequest> = {}, signal = new AbortController().signal) =>
    model.generate(
      { system: 'Be brief.', tools: [], messages: [HELLO], ...request },
      { signal, stream, onProgress: (news) => progress.push(news) },
    );
  return { mock, name, progress, ask };
}
