// Between the AI SDK's messages and the toolset's.
import type { FilePart, ModelMessage, ToolResultPart } from 'ai';
import { attachmentMessage } from '../agent/attachment';
import { skillLoadedBy, unloadedResult } from '../agent/history';
import { type FunctionResponse, isObject, type JsonObject, type Part } from '../trace/event';

type Output = ToolResultPart['output'];

function responseOf({ toolCallId: id, toolName: name, output }: ToolResultPart): FunctionResponse {
  return { id, name, response: output.type === 'json' && isObject(output.value) ? output.value : {} };
}

export function resultsIn(messages: readonly ModelMessage[]): FunctionResponse[] {
  return messages.flatMap(({ role, content }) =>
    role === 'tool' ? content.flatMap((part) => (part.type === 'tool-result' ? responseOf(part) : [])) : [],
  );
}

/** The user's files that have a name and their bytes at hand. */
export function attachmentsIn(messages: readonly ModelMessage[]): Part[] {
  const parts = messages.flatMap(({ role, content }) => (role === 'user' && Array.isArray(content) ? content : []));
  return parts.flatMap((part) => {
    const data = part.type === 'file' && part.filename ? base64Of(part.data) : undefined;
    if (part.type !== 'file' || data === undefined) return [];
    return { inlineData: { mimeType: part.mediaType, data, displayName: part.filename } };
  });
}

function base64Of(given: FilePart['data']): string | undefined {
  const tagged: JsonObject = isObject(given) && 'type' in given ? { ...given } : { data: given };
  if (typeof tagged.text === 'string') return Buffer.from(tagged.text).toString('base64');
  const data = tagged.data ?? tagged.url;
  if (data instanceof Uint8Array || data instanceof ArrayBuffer)
    return Buffer.from(new Uint8Array(data)).toString('base64');
  if (typeof data !== 'string' && !(data instanceof URL)) return undefined;
  return /^(?:data:[^,]*;base64,)?([\w+/=-]*)$/.exec(String(data))?.[1];
}

/** Takes out the instructions of the skills that are no longer active. */
export function withoutInactive(messages: readonly ModelMessage[], active: readonly string[]): ModelMessage[] {
  return messages.map((message) => {
    if (message.role !== 'tool') return message;
    const content = message.content.map((part) => {
      const name = part.type === 'tool-result' ? skillLoadedBy(responseOf(part)) : undefined;
      return name === undefined || active.includes(name) ? part : { ...part, output: jsonOutput(unloadedResult(name)) };
    });
    return { ...message, content };
  });
}

export function jsonOutput(result: unknown): Output {
  return { type: 'json', value: result as never };
}

/** A resource that is not text, as the result of the call that asked for it. */
export function fileOutput(path: string, bytes: Uint8Array): Output {
  const value = attachmentMessage(path, bytes).parts.map(({ text = '', inlineData }) =>
    inlineData
      ? {
          type: 'file' as const,
          mediaType: inlineData.mimeType,
          data: { type: 'data' as const, data: inlineData.data },
        }
      : { type: 'text' as const, text },
  );
  return { type: 'content', value };
}
