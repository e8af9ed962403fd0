import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { Message } from '../../trace/request';

/** One piece of a reply, as the provider gave it. */
export type Piece = {
  /** Its place among the message's parts. Reasoning that came without text has none. */
  part?: number;
  callId?: string;
  metadata?: SharedV4ProviderMetadata;
};

/** What is stored beside a reply. Only the model that wrote it gets it back. */
export type ProviderData = { model: string; pieces: Piece[] };

export function piecesFor(model: string, message: Message): Piece[] | undefined {
  const data = message.providerData as ProviderData | undefined;
  return data?.model === model ? data.pieces : undefined;
}
