import type { JsonObject, Part, Usage } from '../trace/event';
import type { Progress } from '../trace/progress';
import type { ModelRequest } from '../trace/request';

export interface ModelReply {
  /** The loop numbers the calls, so their ids are ignored. No parts means that the model gave no content. */
  parts: Part[];
  /** In Gemini's words: STOP, MAX_TOKENS, SAFETY, MALFORMED_FUNCTION_CALL and so on. */
  finishReason: string;
  finishMessage?: string;
  usage?: Usage;
  servedModel?: string;
  /** Stored beside the event, and handed back on its message in later requests. */
  providerData?: JsonObject;
}

export interface GenerateOptions {
  signal: AbortSignal;
  /** Whether anyone is waiting for text as it comes. */
  stream: boolean;
  onProgress(progress: Progress): void;
}

export interface Model {
  /** As `--model` takes it. */
  readonly id: string;
  /** Rejects with a `ModelError`, unless the signal was aborted. */
  generate(request: ModelRequest, options: GenerateOptions): Promise<ModelReply>;
}

/** A failed model call. `code` becomes the event's `errorCode`; the message says what to do. */
export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
