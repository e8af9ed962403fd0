import { expect, onTestFinished, test } from 'vitest';
import { chatWith } from '@/test/mock-chat';
import { startMockCompatible } from '@/test/mock-compatible';
import { startMockGemini } from '@/test/mock-gemini';
import { playSamples, SAMPLE_PATHS } from '@/test/mock-samples';
import { openSandbox } from '../sandbox/open-sandbox';
import { defaultModelId, openModel, parseModelId } from './open-model';

test.each([
  ['simulator', 'simulator', 'simulator'],
  ['gemini-2.5-pro', 'google', 'gemini-2.5-pro'],
  ['models/gemini-2.5-pro', 'google', 'models/gemini-2.5-pro'],
  ['google/gemma-3', 'google', 'gemma-3'],
  ['ollama/hf.co/org/model:Q4', 'ollama', 'hf.co/org/model:Q4'],
])('reads %s', (id, provider, name) => {
  expect(parseModelId(id)).toEqual({ provider, name });
});

test.each(['', 'openai', 'openai/', 'acme/model', 'gemini flash', 'google/../files', 'gemini?key=1'])(
  'refuses %j',
  (id) => {
    expect(() => parseModelId(id)).toThrow(/is not a model id/);
  },
);

test('the default is Gemini only with its key', () => {
  expect(defaultModelId(() => ({ apiKey: 'key' }))).toBe('gemini-flash-latest');
  expect(defaultModelId((provider) => (provider === 'google' ? {} : { apiKey: 'key' }))).toBe('simulator');
});

test.each([
  ['gemini-flash-latest', 'GOOGLE_API_KEY'],
  ['anthropic/a', 'ANTHROPIC_API_KEY'],
  ['openai/a', 'OPENAI_API_KEY'],
  ['compatible/a', 'OPENAI_COMPATIBLE_BASE_URL'],
])('%s asks for %s', async (id, variable) => {
  await expect(openModel(id, () => ({}))).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(variable),
  });
});

test('a password in the address is sent as basic authentication', async () => {
  const mock = await startMockCompatible(() => ({ content: 'Hi' }));
  onTestFinished(() => mock.close());
  const model = await openModel('ollama/a', () => ({ baseUrl: mock.url.replace('//', '//me:pw@') }));
  const request = { system: '', tools: [], messages: [{ role: 'user', parts: [{ text: 'Hi' }] }] };
  await model.generate(request, { signal: new AbortController().signal, stream: false, onProgress() {} });
  expect(mock.lastCall.headers.authorization).toBe(`Basic ${btoa('me:pw')}`);
});

test('a mock Gemini plays the sample prompts in one chat, and gets every signature back', async () => {
  const [mock, sandbox] = await Promise.all([startMockGemini(playSamples), openSandbox({ choice: 'auto' })]);
  onTestFinished(() => Promise.all([mock.close(), sandbox.close()]));
  const model = await openModel('gemini-flash-latest', () => ({ apiKey: 'key', baseUrl: mock.url }));
  const ask = chatWith(model, `${process.cwd()}/skills`, sandbox);
  for (const [prompt, calls] of Object.entries(SAMPLE_PATHS)) {
    expect(await ask(prompt)).toMatchObject({ calls, answer: expect.stringMatching(/made.up/) });
  }
  expect(JSON.stringify(mock.requests)).not.toContain('skip_thought_signature_validator');
});
