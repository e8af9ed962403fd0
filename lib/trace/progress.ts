import type { ToolDeclaration } from './request';

/** News of a step that is under way. It is shown and never stored: the step's entry replaces it. */
export type Progress =
  | { type: 'text'; text: string }
  | { type: 'output'; callId: string; stream: 'stdout' | 'stderr'; text: string }
  /** The person is playing the model, and it is their move. */
  | { type: 'asking'; id: string; tools: ToolDeclaration[] }
  /** The model call will be tried again at `until`, in milliseconds since the epoch. Text so far is void. */
  | { type: 'waiting'; until: number; reason: string; isRateLimit?: true };
