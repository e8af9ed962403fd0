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

type AnthropicBlock =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'redacted_thinking'; data: string }
  | { type: 'tool_use'; id: string; name: string; input: object };

type AnthropicReply = { content: AnthropicBlock[]; stop_reason?: string } | Fault;

/** A loopback Messages API. Its `url` is what ANTHROPIC_BASE_URL takes. It serves any model, as `<id>-001`. */
export function startMockAnthropic(reply: (body: Wire) => AnthropicReply): Promise<MockServer> {
  return startMockServer(async (body, { path }, response) => {
    const answer = path === '/v1/messages' ? reply(body) : { status: 404 };
    if (isFault(answer)) return sendFault(response, answer);

    const { content, stop_reason = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn' } = answer;
    const usage = { input_tokens: 10, output_tokens: 5 };
    const message = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: `${body.model}-001`,
      stop_sequence: null,
      usage,
    };
    if (!body.stream) return sendJson(response, { ...message, content, stop_reason });
    writeEvents(response, [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      { type: 'ping' },
      ...content.flatMap(blockEvents),
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 5 } },
      { type: 'message_stop' },
    ]).end();
  });
}

function blockEvents(block: AnthropicBlock, index: number): Wire[] {
  const [content_block, deltas] = inDeltas(block);
  return [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

function inDeltas(block: AnthropicBlock): [object, object[]] {
  switch (block.type) {
    case 'text':
      return [{ ...block, text: '' }, inChunks(block.text).map((text) => ({ type: 'text_delta', text }))];
    case 'thinking': {
      const deltas = inChunks(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking }));
      return [{ type: 'thinking', thinking: '' }, [...deltas, { type: 'signature_delta', signature: block.signature }]];
    }
    case 'tool_use': {
      const chunks = inChunks(JSON.stringify(block.input));
      return [{ ...block, input: {} }, chunks.map((partial_json) => ({ type: 'input_json_delta', partial_json }))];
    }
    default:
      return [block, []];
  }
}
