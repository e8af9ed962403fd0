export type JsonObject = Record<string, unknown>;

export interface FunctionCall {
  id: string;
  name: string;
  args: JsonObject;
}

export interface FunctionResponse {
  id: string;
  name: string;
  response: JsonObject;
}

export interface Part {
  text?: string;
  /** The text is the model's reasoning, not its answer. */
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: FunctionCall;
  functionResponse?: FunctionResponse;
  /** `data` is base64. With a name, it is an attached file. */
  inlineData?: { mimeType: string; data: string; displayName?: string };
}

export interface Content {
  role: 'user' | 'model';
  parts: Part[];
}

export interface Usage {
  promptTokenCount?: number;
  candidatesTokenCount?: number;
  thoughtsTokenCount?: number;
  cachedContentTokenCount?: number;
  totalTokenCount?: number;
}

export interface Actions {
  stateDelta?: JsonObject;
  artifactDelta?: Record<string, number>;
}

/** One event of a session, field for field as ADK writes it. */
export interface AdkEvent {
  id: string;
  invocationId: string;
  author: string;
  nodeInfo?: { path: string };
  /** Seconds since the epoch. */
  timestamp?: number;
  content?: Content;
  actions?: Actions;
  longRunningToolIds?: string[];
  finishReason?: string;
  errorCode?: string;
  errorMessage?: string;
  usageMetadata?: Usage;
  modelVersion?: string;
  partial?: boolean;
}

/** The `errorCode` of a turn that ended for a reason other than the model's own. */
export const TURN_ENDINGS = {
  stopped: 'STOPPED',
  interrupted: 'INTERRUPTED',
  callLimit: 'MODEL_CALL_LIMIT',
  emptyReply: 'MODEL_RETURNED_NO_CONTENT',
  recordingEnded: 'RECORDING_ENDED',
  internal: 'INTERNAL_ERROR',
} as const;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function callsOf(content: Content | undefined): FunctionCall[] {
  return content?.parts.flatMap((part) => part.functionCall ?? []) ?? [];
}

export function responsesOf(content: Content | undefined): FunctionResponse[] {
  return content?.parts.flatMap((part) => part.functionResponse ?? []) ?? [];
}

/** What was said, without the model's reasoning. */
export function textOf(content: Content | undefined): string {
  return content?.parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join('') ?? '';
}

export function endsTurn(event: AdkEvent): boolean {
  return event.errorCode !== undefined || (event.content?.role === 'model' && callsOf(event.content).length === 0);
}
