import type { Message, ModelRequest, ToolDeclaration } from './request';

export interface RequestPart<Value> {
  value: Value;
  change: 'same' | 'new' | 'changed';
  before?: Value;
}

interface RequestChanges {
  system: RequestPart<string>;
  tools: RequestPart<ToolDeclaration[]>;
  /** `number` counts from 1. */
  messages: (RequestPart<Message> & { number: number })[];
}

function compare<Value>(before: Value | undefined, value: Value): RequestPart<Value> {
  if (before === undefined) return { value, change: 'new' };
  return JSON.stringify(before) === JSON.stringify(value)
    ? { value, change: 'same' }
    : { value, change: 'changed', before };
}

/** Marks each part of a request against the request before it. In a first request nothing is marked. */
export function compareRequests(previous: ModelRequest | undefined, request: ModelRequest): RequestChanges {
  const old = previous ?? request;
  return {
    system: compare(old.system, request.system),
    tools: compare(old.tools, request.tools),
    messages: request.messages.map((message, index) => {
      // A binary file is sent once, at the end, so the message now in its place is new and not an edit of it.
      const before = old.messages[index];
      return { number: index + 1, ...compare(before?.role === message.role ? before : undefined, message) };
    }),
  };
}
