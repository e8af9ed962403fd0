import type { GeminiPart, GeminiReply } from '@/test/mock-gemini';
import { type Wire, writeEvents } from '@/test/mock-server';

export const call = (name: string, args: object = {}): GeminiPart[] => [{ functionCall: { name, args } }];
export const say = (text: string): GeminiPart[] => [{ text }];

/** A model that gives these replies in order, and then says "Done." */
export function inOrder(...replies: GeminiReply[]): () => GeminiReply {
  return () => replies.shift() ?? say('Done.');
}

/** A reply that streams its start and holds back the rest until `finish` is called. */
export function heldReply(start: string): { reply: GeminiReply; finish: (rest: string) => void } {
  const chunk = (text: string, finishReason?: string): Wire[] => [
    { candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }] },
  ];
  let finish: (rest: string) => void = () => {};
  const rest = new Promise<string>((resolve) => {
    finish = resolve;
  });
  return {
    finish,
    reply: async (response) => writeEvents(writeEvents(response, chunk(start)), chunk(await rest, 'STOP')).end(),
  };
}
