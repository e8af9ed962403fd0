import type { JsonObject } from '../../trace/event';

/** What the simulator does next: one call, or its answer. */
export type Move = { call: string; args: JsonObject } | { say: string };

export function say(...paragraphs: (string | false | undefined)[]): Move {
  return { say: paragraphs.filter(Boolean).join('\n\n') };
}
