import type { Content, JsonObject } from './event';

export interface ToolDeclaration {
  name: string;
  description: string;
  /** A JSON Schema, sent as it is. */
  parameters: JsonObject;
}

export interface Message extends Content {
  /** What the provider attached to this reply and wants back, such as its own call ids. */
  providerData?: JsonObject;
}

/** The part of a request that seldom changes between steps, and that providers cache. */
export interface RequestHead {
  system: string;
  tools: ToolDeclaration[];
}

/** Everything that a model is sent. */
export interface ModelRequest extends RequestHead {
  messages: Message[];
}
