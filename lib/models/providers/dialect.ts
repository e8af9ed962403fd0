import type { LanguageModelV4, LanguageModelV4ToolResultOutput, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { JsonObject } from '../../trace/event';
import type { Message } from '../../trace/request';
import type { Provider } from '../catalogue';

export interface Endpoint {
  provider: Provider;
  /** The model's id, without the provider's prefix. */
  name: string;
  address: string;
  apiKey?: string;
}

/** What sets one provider apart. Everything else is shared. */
export interface Dialect {
  /** Called for each request, with the messages that it will carry. */
  connect(endpoint: Endpoint, fetch: typeof globalThis.fetch, messages: Message[]): LanguageModelV4;
  /** Whether a file of this type can be sent. */
  accepts(mimeType: string): boolean;
  /** How a tool's result is handed to the SDK, if not as JSON. */
  resultOutput?(response: JsonObject): LanguageModelV4ToolResultOutput;
  /** What goes back with a part of an earlier reply, if not its `providerData`. */
  partOptions?(message: Message, index: number): SharedV4ProviderOptions | undefined;
  /** The served model, from a raw reply or chunk, where the SDK does not report it. */
  servedModel?(raw: unknown): string | undefined;
  providerOptions?: SharedV4ProviderOptions;
}

export function withApiVersion(address: string, version: string): string {
  return /\/v\d\w*$/.test(address) ? address : `${address}/${version}`;
}

export function isCommonImage(mimeType: string): boolean {
  return /^image\/(png|jpeg|gif|webp)$/.test(mimeType);
}
