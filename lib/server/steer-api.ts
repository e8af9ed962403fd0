// The JSON of the routes that open, fork and steer chats.
import type { JsonObject } from '../trace/event';
import type { Recording } from '../trace/recording';

/** Where a chat came from, if it was not simply started. */
export type Origin =
  | { kind: 'trace'; name: string; format: Recording['format']; hasWorkspace: boolean }
  | { kind: 'fork'; userId: string; id: string }
  | { kind: 'recording'; file: string };

export interface Fork {
  /** The id of a step. */
  step: string;
  /** At a prompt: the text to send in its place. */
  prompt?: string;
  /** At a call: the result to give the model in its place. */
  response?: JsonObject;
  /** A model's id, or `manual`. Without it, the workbench's own. */
  model?: string;
}

export interface ChatPlace {
  workspace: string;
  id: string;
}
