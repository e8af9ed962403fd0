import {
  type Fault,
  inChunks,
  isFault,
  type MockServer,
  sendFault,
  sendJson,
  startMockServer,
  type Wire,
  writeEvents,
} from './mock-server';

interface ChatMessage {
  content?: string;
  reasoning_content?: string;
  calls?: { id: string; name: string; arguments: string }[];
  finish_reason?: string;
}

/** A loopback Chat Completions API, as Ollama and others serve it under /v1. It serves any model, as `<id>-001`. */
export function startMockCompatible(reply: (body: Wire) => ChatMessage | Fault): Promise<MockServer> {
  return startMockServer(async (body, { path }, response) => {
    const answer = path === '/v1/chat/completions' ? reply(body) : { status: 404 };
    if (isFault(answer)) return sendFault(response, answer);

    const { content, reasoning_content, calls, finish_reason = calls ? 'tool_calls' : 'stop' } = answer;
    const head = { id: 'chatcmpl-1', created: 1, model: `${body.model}-001` };
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
    if (!body.stream) {
      const tool_calls = calls?.map(({ id, ...call }) => ({ id, type: 'function', function: call }));
      const message = { role: 'assistant', content: content ?? null, reasoning_content, tool_calls };
      return sendJson(response, {
        ...head,
        object: 'chat.completion',
        choices: [{ index: 0, message, finish_reason }],
        usage,
      });
    }

    const deltas = [
      { role: 'assistant', reasoning_content },
      ...inChunks(content ?? '').map((text) => ({ content: text })),
      ...(calls ?? []).flatMap(({ id, name, arguments: json }, index) => [
        { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] },
        ...inChunks(json).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ];
    const chunk = (choices: object[]) => ({ ...head, object: 'chat.completion.chunk', choices });
    writeEvents(response, [
      ...deltas.map((delta) => chunk([{ index: 0, delta, finish_reason: null }])),
      chunk([{ index: 0, delta: {}, finish_reason }]),
      { ...chunk([]), usage },
      '[DONE]',
    ]).end();
  });
}
