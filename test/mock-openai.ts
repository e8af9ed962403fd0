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

type OpenAiItem =
  | { type: 'message'; text: string }
  | { type: 'reasoning'; encrypted_content: string }
  | { type: 'function_call'; call_id: string; name: string; arguments: string };

type OpenAiReply = { output: OpenAiItem[]; incomplete?: string } | Fault;

/** A loopback Responses API. OPENAI_BASE_URL takes its `url` plus /v1. It serves any model, as `<id>-001`. */
export function startMockOpenAi(reply: (body: Wire) => OpenAiReply): Promise<MockServer> {
  return startMockServer(async (body, { path }, response) => {
    const answer = path === '/v1/responses' ? reply(body) : { status: 404 };
    if (isFault(answer)) return sendFault(response, answer);

    const output = answer.output.map(wireItem);
    const head = { id: 'resp_1', object: 'response', created_at: 1, model: `${body.model}-001` };
    const status = answer.incomplete ? 'incomplete' : 'completed';
    const incomplete_details = answer.incomplete ? { reason: answer.incomplete } : null;
    const whole = {
      ...head,
      status,
      incomplete_details,
      output,
      usage: { input_tokens: 10, output_tokens: 5, total_tokens: 15 },
    };
    if (!body.stream) return sendJson(response, whole);
    const events = [
      { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
      ...output.flatMap(itemEvents),
      { type: `response.${status}`, response: whole },
    ];
    writeEvents(
      response,
      events.map((event, sequence_number) => ({ ...event, sequence_number })),
    ).end();
  });
}

function wireItem(item: OpenAiItem, index: number): Wire {
  if (item.type === 'reasoning') return { ...item, id: `rs_${index}`, summary: [] };
  if (item.type === 'function_call') return { ...item, id: `fc_${index}`, status: 'completed' };
  const content = [{ type: 'output_text', text: item.text, annotations: [] }];
  return { type: 'message', id: `msg_${index}`, role: 'assistant', status: 'completed', content };
}

function itemEvents(item: Wire, output_index: number): Wire[] {
  const isCall = item.type === 'function_call';
  const type = isCall ? 'response.function_call_arguments.delta' : 'response.output_text.delta';
  const chunks = item.type === 'reasoning' ? [] : inChunks(isCall ? item.arguments : item.content[0].text);
  const empty = { function_call: { arguments: '' }, message: { content: [] }, reasoning: { encrypted_content: null } };
  return [
    { type: 'response.output_item.added', output_index, item: { ...item, ...empty[item.type], status: 'in_progress' } },
    ...chunks.map((delta) => ({ type, item_id: item.id, output_index, content_index: 0, delta })),
    { type: 'response.output_item.done', output_index, item },
  ];
}
