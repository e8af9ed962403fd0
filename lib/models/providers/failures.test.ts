import { describe, expect, test } from 'vitest';
import { geminiError } from '@/test/mock-gemini';
import { MOCK_KEY, mockedProvider } from '@/test/mock-providers';
import { sendJson, writeEvents } from '@/test/mock-server';
import { PROVIDERS } from '../catalogue';
import { ModelError } from '../model';

async function failureOf(asking) {
  const error = await asking.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ModelError);
  expect(error.message).not.toContain(MOCK_KEY);
  return error;
}

function errorReply(provider, status, message, headers) {
  const body = {
    google: geminiError(status, 'FAILED', message).body,
    anthropic: { type: 'error', error: { type: 'api_error', message } },
  }[provider] ?? { error: { message, type: 'api_error', param: null, code: null } };
  return { status, body, headers };
}

function geminiQuota(quotaId, retryDelay) {
  return geminiError(429, 'RESOURCE_EXHAUSTED', 'Quota exceeded.', [
    { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay },
  ]);
}

const chatChunk = { choices: [{ index: 0, delta: { content: 'Half' } }] };
const FIRST_HALF = {
  google: [{ candidates: [{ content: { role: 'model', parts: [{ text: 'Half' }] } }] }],
  anthropic: [
    { type: 'message_start', message: { id: 'm', model: 'm', role: 'assistant', usage: { input_tokens: 1 } } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'Half' } },
  ],
  openai: [
    { type: 'response.output_item.added', output_index: 0, item: { type: 'message', id: 'm' } },
    { type: 'response.output_text.delta', item_id: 'm', output_index: 0, delta: 'Half' },
  ],
  ollama: [chatChunk],
  compatible: [chatChunk],
};

describe.each([true, false])('stream: %s', (stream) => {
  describe.each(PROVIDERS)('%s', (provider) => {
    const begin = (response) =>
      stream ? writeEvents(response, FIRST_HALF[provider]) : response.writeHead(200).write('{"a":"') && response;

    test.each([
      [401, 'UNAUTHENTICATED', /Paste a valid one/, 1],
      [403, 'PERMISSION_DENIED', /choose another model/, 1],
      [404, 'MODEL_NOT_FOUND', /Check the id|ollama pull/, 1],
      [400, 'INVALID_REQUEST', /can call tools/, 1],
      [307, 'UNREACHABLE', /redirects are not followed/, 1],
      [429, 'RESOURCE_EXHAUSTED', /Wait a minute/, 4],
      [503, 'UNAVAILABLE', /Retry in a moment/, 4],
    ])('HTTP %i is %s', async (status, code, advice, tries) => {
      const reply = errorReply(provider, status, `Bad ${MOCK_KEY} or sk-mo****6789\u001b[2J`, {
        location: '/elsewhere',
      });
      const { ask, mock } = await mockedProvider(provider, stream, [reply]);
      const error = await failureOf(ask());
      expect(error.code).toBe(code);
      expect(error.message).toMatch(advice);
      expect(error.message).toContain('It said: Bad [hidden] or [hidden] [2J');
      expect(mock.requests).toHaveLength(tries);
    });

    test('waits as long as a header says, then succeeds', async () => {
      const busy = errorReply(provider, 429, 'Slow down', { 'retry-after': '0.05' });
      const { ask, progress } = await mockedProvider(provider, stream, [busy, 'Hi']);
      const start = Date.now();
      expect((await ask()).parts).toMatchObject([{ text: 'Hi' }]);
      expect(progress[0]).toMatchObject({ type: 'waiting', reason: expect.stringContaining('limiting requests') });
      expect(progress[0].until).toBeGreaterThanOrEqual(start + 50);
    });

    test('a refused connection names the address', async () => {
      const { ask, mock } = await mockedProvider(provider, stream, []);
      await mock.close();
      expect(await failureOf(ask())).toMatchObject({ code: 'UNREACHABLE', message: expect.stringContaining(mock.url) });
    });

    test.each([
      ['silence', 'TIMEOUT', () => {}],
      ['a stall midway', 'TIMEOUT', begin],
      ['a dropped connection', 'REPLY_CUT_SHORT', (response) => begin(response).socket.end()],
      [
        'a web page',
        'MALFORMED_REPLY',
        (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in'),
      ],
      [
        'broken JSON',
        'MALFORMED_REPLY',
        (response) => (stream ? writeEvents(response, ['{"a']).end() : sendJson(response, '{"a')),
      ],
    ])('%s is %s', async (_, code, fault) => {
      const limits = code === 'TIMEOUT' ? { [stream ? 'silenceMs' : 'replyMs']: 60 } : {};
      const { ask } = await mockedProvider(provider, stream, [fault], limits);
      expect((await failureOf(ask())).code).toBe(code);
    });

    test('endless output is dropped, and its connection closed', async () => {
      let closed: Promise<unknown>;
      const endless = (response) => {
        const more = () =>
          stream ? writeEvents(response, FIRST_HALF[provider].slice(-1)) : response.write('a'.repeat(100));
        const timer = setInterval(more, 1);
        closed = new Promise((resolve) => begin(response).on('close', () => resolve(clearInterval(timer))));
      };
      const { ask } = await mockedProvider(provider, stream, [endless], { replyBytes: 2000 });
      expect((await failureOf(ask())).code).toBe('REPLY_TOO_LONG');
      await closed;
    });

    test('Stop ends the request', async () => {
      const abort = new AbortController();
      let closed: Promise<unknown>;
      const stall = (response) => {
        closed = new Promise((resolve) => begin(response).on('close', resolve));
        setTimeout(() => abort.abort('stopped'), 20);
      };
      const { ask, mock } = await mockedProvider(provider, stream, [stall]);
      await expect(ask({}, abort.signal)).rejects.toBe('stopped');
      await closed;
      expect(mock.requests).toHaveLength(1);
    });
  });

  test.each([
    [
      'google',
      geminiError(400, 'INVALID_ARGUMENT', 'No.', [{ reason: 'API_KEY_INVALID' }]),
      /did not accept the API key.*GOOGLE_API_KEY/,
    ],
    ['google', geminiQuota('GenerateRequestsPerDayPerProjectPerModel-FreeTier', '2s'), /Today's Gemini quota/],
    ['google', geminiQuota('GenerateRequestsPerMinute', '600.5s'), /Wait 601 s/],
    ['openai', { status: 429, body: { error: { message: 'No.', code: 'insufficient_quota' } } }, /billing/],
    ['anthropic', errorReply('anthropic', 400, 'prompt is too long: 300000 tokens'), /Start a new chat/],
    ['ollama', { status: 404, body: { error: 'model not found' } }, /ollama pull org\/model:8b.*model not found/],
    ['compatible', { calls: [{ id: 'a', name: 'run', arguments: '{"x": ' }] }, /not a JSON object.*run\(\{"x":/],
    ['compatible', { calls: [{ id: 'a', name: 'run', arguments: '[1]' }] }, /not a JSON object/],
    [
      'openai',
      { output: [{ type: 'function_call', call_id: 'a', name: 'run', arguments: '{x' }] },
      /not a JSON object/,
    ],
  ])('%s is not asked again after %j', async (provider, reply, message) => {
    const { ask, mock } = await mockedProvider(provider, stream, [reply]);
    expect((await failureOf(ask())).message).toMatch(message);
    expect(mock.requests).toHaveLength(1);
  });

  test("counts down Gemini's delay, which is only in the body, until Stop", async () => {
    const abort = new AbortController();
    const { ask, progress } = await mockedProvider('google', stream, [
      geminiQuota('GenerateRequestsPerMinute', '12.5s'),
    ]);
    const start = Date.now();
    const asking = ask({}, abort.signal);
    await expect.poll(() => progress).toHaveLength(1);
    expect(progress[0].until).toBeGreaterThanOrEqual(start + 12_500);
    expect(progress[0].until).toBeLessThanOrEqual(Date.now() + 12_500);
    abort.abort();
    await expect(asking).rejects.toThrow(/abort/);
  });

  test('a Gemini reply that always goes on is dropped', async () => {
    const { ask } = await mockedProvider('google', stream, [
      { finishReason: 'CONTINUATION', continuationToken: 'more' },
    ]);
    expect((await failureOf(ask())).code).toBe('REPLY_TOO_LONG');
  });

  test('a kept connection that the server has closed is replaced without a wait', async () => {
    const { ask, progress } = await mockedProvider('google', stream, [
      'One',
      (response) => response.socket.destroy(),
      'Two',
    ]);
    await ask();
    expect((await ask()).parts).toEqual([{ text: 'Two' }]);
    expect(progress.map(({ type }) => type)).not.toContain('waiting');
  });
});

test.each(PROVIDERS)('a stream from %s that ends early is tried again, and its text voided', async (provider) => {
  const { ask, progress } = await mockedProvider(provider, true, [
    (response) => writeEvents(response, FIRST_HALF[provider]).end(),
    'Hi',
  ]);
  expect((await ask()).parts).toMatchObject([{ text: 'Hi' }]);
  expect(progress.map(({ type, text }) => text ?? type)).toEqual(['Half', 'waiting', 'H', 'i']);
});

test.each([
  ['google', geminiError(503, 'UNAVAILABLE', 'Overloaded').body],
  ['anthropic', { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }],
  ['openai', { type: 'error', sequence_number: 3, code: 'server_error', message: 'Overloaded', param: null }],
  ['compatible', { error: { message: 'Overloaded' } }],
])('an error inside a stream from %s is reported in its words', async (provider, event) => {
  const { ask } = await mockedProvider(provider, true, [
    (response) => writeEvents(response, [...FIRST_HALF[provider], event]).end(),
  ]);
  expect(await failureOf(ask())).toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('It said: Overloaded'),
  });
});
