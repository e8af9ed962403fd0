import type { JSONValue, LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { FunctionResponse, Part } from '../../trace/event';
import type { Message, ModelRequest } from '../../trace/request';
import type { Dialect } from './dialect';
import { type Piece, piecesFor } from './provider-data';

type ContentOf<Role> = Extract<LanguageModelV4Message, { role: Role; content: unknown[] }>['content'];

/** A message keeps its identity from one request to the next, so a long history is converted once. */
const converted = new WeakMap<Message, { model: string; messages: LanguageModelV4Message[] }>();

export function toPrompt(request: ModelRequest, model: string, dialect: Dialect): LanguageModelV4Prompt {
  const prompt: LanguageModelV4Prompt = request.system ? [{ role: 'system', content: request.system }] : [];
  let lastReply: Message | undefined;
  for (const message of request.messages) {
    let known = converted.get(message);
    if (known?.model !== model) {
      const messages =
        message.role === 'model' ? fromModel(message, model, dialect) : fromUser(message, lastReply, model, dialect);
      known = { model, messages: messages.filter(({ content }) => content.length > 0) };
      converted.set(message, known);
    }
    for (const each of known.messages) prompt.push(each);
    if (message.role === 'model') lastReply = message;
  }
  return prompt;
}

function fromModel(message: Message, model: string, dialect: Dialect): LanguageModelV4Message[] {
  const own = piecesFor(model, message);
  const pieces = own ?? message.parts.map((_, part): Piece => ({ part }));
  const content = pieces.flatMap(({ part: index, callId, metadata }): ContentOf<'assistant'> => {
    if (index === undefined) return [{ type: 'reasoning', text: '', providerOptions: metadata }];
    const { functionCall: call, text, thought } = message.parts[index] ?? {};
    const providerOptions = dialect.partOptions?.(message, index) ?? metadata;
    if (call) {
      const toolCallId = callId ?? portableId(call.id);
      return [{ type: 'tool-call', toolCallId, toolName: call.name, input: call.args ?? {}, providerOptions }];
    }
    // Providers refuse reasoning that they did not sign.
    if (!text || (thought && !own)) return [];
    return [{ type: thought ? 'reasoning' : 'text', text, providerOptions }];
  });
  return content.every(({ type }) => type === 'reasoning') ? [] : [{ role: 'assistant', content }];
}

function fromUser(
  message: Message,
  reply: Message | undefined,
  model: string,
  dialect: Dialect,
): LanguageModelV4Message[] {
  const idOf = ({ id }: FunctionResponse): string => {
    const piece = reply && piecesFor(model, reply)?.find(({ part = -1 }) => reply.parts[part]?.functionCall?.id === id);
    return piece?.callId ?? portableId(id);
  };
  const results = message.parts.flatMap(({ functionResponse: result }): ContentOf<'tool'> => {
    if (!result) return [];
    const output = dialect.resultOutput?.(result.response) ?? { type: 'json', value: result.response as JSONValue };
    return [{ type: 'tool-result', toolCallId: idOf(result), toolName: result.name, output }];
  });
  return [
    { role: 'tool', content: results },
    { role: 'user', content: message.parts.flatMap((part) => userContent(part, dialect)) },
  ];
}

function userContent({ text, inlineData }: Part, dialect: Dialect): ContentOf<'user'> {
  if (!inlineData) return text ? [{ type: 'text', text }] : [];
  const { mimeType, data } = inlineData;
  if (dialect.accepts(mimeType)) return [{ type: 'file', mediaType: mimeType, data: { type: 'data', data } }];
  if (/^text\/|[/+](json|xml|yaml)$/.test(mimeType))
    return [{ type: 'text', text: Buffer.from(data, 'base64').toString() }];
  return [{ type: 'text', text: `[A file of type ${mimeType} was left out: this model cannot read it.]` }];
}

/** Imported chats may have ids that Anthropic (characters) or OpenAI (length) would refuse. */
function portableId(id: string | undefined): string {
  return (id || 'call').replace(/[^\w-]/g, '_').slice(-40);
}
