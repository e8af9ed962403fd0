import { describe, expect, test, vi } from 'vitest';
import { HELLO, MOCK_KEY, mockedProvider } from '@/test/mock-providers';
import { PROVIDERS } from '../catalogue';

const ARGS_SCHEMA = {
  type: 'object',
  properties: {
    args: { anyOf: [{ type: 'object', additionalProperties: { type: 'string' } }, { $ref: '#/$defs/list' }] },
  },
  $defs: { list: { type: 'array', items: { type: 'string' } } },
};
const tools = [
  { name: 'list_skills', description: 'Lists.', parameters: { type: 'object', properties: {} } },
  { name: 'run', description: 'Runs.', parameters: ARGS_SCHEMA },
];

/** The history after a reply, as the loop numbers it and storage returns it. */
function after({ parts, providerData }, response = { result: 'ok' }) {
  let count = 0;
  const numbered = parts.map((part) =>
    part.functionCall ? { ...part, functionCall: { ...part.functionCall, id: `fc-${++count}` } } : part,
  );
  const results = numbered.flatMap(({ functionCall: call }) =>
    call ? { functionResponse: { id: call.id, name: call.name, response } } : [],
  );
  const messages = [HELLO, { role: 'model', parts: numbered, providerData }, { role: 'user', parts: results }];
  return { messages: JSON.parse(JSON.stringify(messages)), tools };
}

const FORCED = { parts: [{ functionCall: { name: 'list_skills', args: {} } }] };

const CALLS = {
  google: [
    { text: 'Private thoughts', thought: true },
    { functionCall: { id: 'own-1', name: 'list_skills' }, thoughtSignature: 'SIGNED' },
    { functionCall: { id: 'own-2', name: 'run', args: { args: ['é'] } } },
  ],
  anthropic: {
    content: [
      { type: 'thinking', thinking: 'Private thoughts', signature: 'SIGNED' },
      { type: 'redacted_thinking', data: 'SEALED' },
      { type: 'tool_use', id: 'own-1', name: 'list_skills', input: {} },
      { type: 'tool_use', id: 'own-2', name: 'run', input: { args: ['é'] } },
    ],
  },
  openai: {
    output: [
      { type: 'reasoning', encrypted_content: 'SEALED' },
      { type: 'function_call', call_id: 'own-1', name: 'list_skills', arguments: '{}' },
      { type: 'function_call', call_id: 'own-2', name: 'run', arguments: '{"args":["é"]}' },
    ],
  },
  get ollama() {
    return this.compatible;
  },
  compatible: {
    reasoning_content: 'Private thoughts',
    calls: [
      { id: 'own-1', name: 'list_skills', arguments: '' },
      { id: 'own-2', name: 'run', arguments: '{"args":["é"]}' },
    ],
  },
};

describe.each([true, false])('stream: %s', (stream) => {
  async function secondRequest(provider, response) {
    const { ask, mock } = await mockedProvider(provider, stream, [CALLS[provider], 'Done']);
    await ask(after(await ask({ tools }), response));
    return mock.requests[1];
  }

  describe.each(PROVIDERS)('%s', (provider) => {
    test('returns text, usage and the served model', async () => {
      const { ask, mock, name, progress } = await mockedProvider(provider, stream, ['Grüße 🙂 to you']);
      expect(await ask()).toMatchObject({
        parts: [{ text: 'Grüße 🙂 to you' }],
        finishReason: 'STOP',
        usage: { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 },
        servedModel: `${name}-001`,
      });
      expect(progress.map(({ text }) => text)).toEqual(stream ? ['Grüße', ' 🙂 to', ' you'] : []);
      expect(JSON.stringify(mock.lastCall.headers)).toContain(MOCK_KEY);
      expect(mock.lastCall.path).not.toContain(MOCK_KEY);
    });

    test('sends schemas unchanged, and no sampling or thinking settings', async () => {
      const { ask, mock } = await mockedProvider(provider, stream, ['Hi']);
      await ask({ tools });
      const body = JSON.stringify(mock.requests[0]);
      for (const { parameters } of tools) expect(body).toContain(JSON.stringify(parameters));
      expect(body).toContain('Be brief.');
      expect(body).not.toMatch(/temperature|top_?[pk]|thinkingConfig|budget|effort|"strict":true/i);
    });

    test('returns parallel calls in order, one of them without arguments', async () => {
      const { parts, finishReason } = await (await mockedProvider(provider, stream, [CALLS[provider]])).ask({ tools });
      expect(finishReason).toBe('STOP');
      expect(parts.flatMap(({ functionCall }) => functionCall ?? [])).toEqual([
        { id: '', name: 'list_skills', args: {} },
        { id: '', name: 'run', args: { args: ['é'] } },
      ]);
    });

    test('returns no parts for empty text', async () => {
      expect(await (await mockedProvider(provider, stream, [''])).ask()).toMatchObject({
        parts: [],
        finishReason: 'STOP',
      });
    });

    test.each(PROVIDERS.filter((other) => other !== provider))(
      "takes over from %s, without that one's secrets",
      async (other) => {
        const warn = vi.spyOn(console, 'warn');
        const reply = await (await mockedProvider(other, stream, [CALLS[other]])).ask({ tools });
        const { ask, mock } = await mockedProvider(provider, stream, ['Done']);
        await ask(after(reply));
        const body = JSON.stringify(mock.requests[0]);
        expect(body).not.toMatch(/SIGNED|SEALED|Private thoughts|own-/);
        expect(body.match(/fc-\d/g)).toEqual(['fc-1', 'fc-2', 'fc-1', 'fc-2']);
        expect(warn).not.toHaveBeenCalled();
      },
    );

    test('sends a picture, and names a file that the model cannot take', async () => {
      const { ask, mock } = await mockedProvider(provider, stream, ['Hi']);
      const parts = ['image/png', 'video/mp4'].map((mimeType) => ({ inlineData: { mimeType, data: btoa(mimeType) } }));
      await ask({ messages: [...after(FORCED).messages, { role: 'user', parts }] });
      const body = JSON.stringify(mock.requests[0]);
      expect(body).toContain(btoa('image/png'));
      expect(body).toContain(provider === 'google' ? btoa('video/mp4') : 'video/mp4 was left out');
    });
  });

  describe('Gemini', () => {
    test('gets back one batch, signed on its first call only, with its own ids and bare results', async () => {
      const response = { name: 'x', content: '"$& {"name":' };
      expect((await secondRequest('google', response)).contents.slice(1)).toEqual([
        {
          role: 'model',
          parts: [
            CALLS.google[0],
            { ...CALLS.google[1], functionCall: { id: 'own-1', name: 'list_skills', args: {} } },
            CALLS.google[2],
          ],
        },
        {
          role: 'user',
          parts: [
            { functionResponse: { id: 'own-1', name: 'list_skills', response } },
            { functionResponse: { id: 'own-2', name: 'run', response } },
          ],
        },
      ]);
    });

    test('gets a result with a $ref key as text', async () => {
      const { contents } = await secondRequest('google', { schema: { $ref: '#/a' } });
      expect(contents[2].parts[0].functionResponse.response).toEqual({ result: '{"schema":{"$ref":"#/a"}}' });
    });

    test('keeps signatures on the parts, so that an exported trace has them', async () => {
      const signed = [
        { text: 'Let me see', thoughtSignature: 'A' },
        { functionCall: { name: 'run', args: {} }, thoughtSignature: 'B' },
      ];
      const { ask, mock } = await mockedProvider('google', stream, [signed]);
      await ask(after({ parts: (await ask()).parts }));
      expect(mock.requests[1].contents[1].parts).toMatchObject(signed);
    });

    test('gets the documented placeholder on a call that no model made', async () => {
      const { ask, mock } = await mockedProvider('google', stream, ['Hi']);
      await ask(after(FORCED));
      expect(mock.requests[0].contents[1].parts[0].thoughtSignature).toBe('skip_thought_signature_validator');
    });

    test("gets the placeholder on only the first of another model's parallel calls", async () => {
      const { ask, mock } = await mockedProvider('google', stream, ['Hi']);
      await ask(after({ parts: [...FORCED.parts, ...FORCED.parts] }));
      const signatures = mock.requests[0].contents[1].parts.map(({ thoughtSignature }) => thoughtSignature);
      expect(signatures).toEqual(['skip_thought_signature_validator', undefined]);
    });

    test('is sent no empty message', async () => {
      const { ask, mock } = await mockedProvider('google', stream, ['Hi']);
      await ask({ messages: [HELLO, { role: 'model', parts: [{ text: '' }] }, HELLO] });
      expect(mock.requests[0].contents).toEqual([HELLO, HELLO]);
    });

    test.each([
      { finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Bad call: run(' },
      { finishReason: 'SAFETY' },
    ])('reports $finishReason', async (candidate) => {
      expect(await (await mockedProvider('google', stream, [candidate])).ask()).toMatchObject({
        parts: [],
        ...candidate,
      });
    });
  });

  test('Anthropic gets back its thinking, signed and redacted', async () => {
    const { messages } = await secondRequest('anthropic');
    expect(messages[1].content).toEqual(CALLS.anthropic.content);
    expect(messages[2].content).toMatchObject(
      ['own-1', 'own-2'].map((tool_use_id) => ({ tool_use_id, content: '{"result":"ok"}' })),
    );
  });

  test('OpenAI stores nothing, and gets back its encrypted reasoning', async () => {
    const { input, store, include } = await secondRequest('openai');
    expect({ store, include }).toEqual({ store: false, include: ['reasoning.encrypted_content'] });
    expect(input.slice(2)).toMatchObject([
      ...CALLS.openai.output,
      ...['own-1', 'own-2'].map((call_id) => ({ type: 'function_call_output', call_id, output: '{"result":"ok"}' })),
    ]);
  });

  test('a compatible server gets back its reasoning and ids', async () => {
    expect((await secondRequest('compatible')).messages.slice(2)).toMatchObject([
      { role: 'assistant', reasoning_content: 'Private thoughts', tool_calls: [{ id: 'own-1' }, { id: 'own-2' }] },
      { role: 'tool', tool_call_id: 'own-1' },
      { role: 'tool', tool_call_id: 'own-2' },
    ]);
  });

  test.each([
    ['anthropic', { content: [], stop_reason: 'refusal' }, 'SAFETY'],
    ['anthropic', { content: [{ type: 'text', text: 'a' }], stop_reason: 'max_tokens' }, 'MAX_TOKENS'],
    ['openai', { output: [], incomplete: 'max_output_tokens' }, 'MAX_TOKENS'],
    ['compatible', { finish_reason: 'content_filter' }, 'SAFETY'],
  ])("puts an ending from %s in Gemini's words", async (provider, reply, finishReason) => {
    expect(await (await mockedProvider(provider, stream, [reply])).ask()).toMatchObject({ finishReason });
  });
});
