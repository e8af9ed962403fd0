import type {
  LanguageModelV4Content,
  LanguageModelV4FinishReason,
  LanguageModelV4ToolCall,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import { isObject, type JsonObject, type Part, type Usage } from '../../trace/event';
import type { ModelReply } from '../model';
import { BadReply } from './limits';
import type { Piece, ProviderData } from './provider-data';

/** A whole reply in the SDK's terms, streamed or not. */
export interface Outcome {
  content: LanguageModelV4Content[];
  finishReason: LanguageModelV4FinishReason;
  usage: LanguageModelV4Usage;
  providerMetadata?: SharedV4ProviderMetadata;
  servedModel?: string;
}

const FINISH_REASONS: Record<string, string> = {
  stop: 'STOP',
  'tool-calls': 'STOP',
  length: 'MAX_TOKENS',
  'content-filter': 'SAFETY',
};

export function toReply(outcome: Outcome, model: string): ModelReply {
  const parts: Part[] = [];
  const pieces: Piece[] = [];
  for (const item of outcome.content) {
    const { google, ...others } = item.providerMetadata ?? {};
    const metadata = Object.keys(others).length > 0 ? { metadata: JSON.parse(JSON.stringify(others)) } : undefined;
    const part = toPart(item);
    if (part) {
      if (typeof google?.thoughtSignature === 'string') part.thoughtSignature = google.thoughtSignature;
      const callId = item.type === 'tool-call' && item.toolCallId;
      pieces.push({ part: parts.push(part) - 1, ...(callId && { callId }), ...metadata });
    } else if (item.type === 'reasoning' && metadata) pieces.push(metadata);
  }

  const reply: ModelReply = { parts, finishReason: finishReasonOf(outcome, parts), usage: toUsage(outcome.usage) };
  const finishMessage = outcome.providerMetadata?.google?.finishMessage;
  if (typeof finishMessage === 'string') reply.finishMessage = finishMessage;
  if (outcome.servedModel) reply.servedModel = outcome.servedModel;
  const isWanted = pieces.some((piece) => piece.callId || piece.metadata) || parts.some((part) => part.thought);
  if (isWanted && parts.length > 0) reply.providerData = { model, pieces } satisfies ProviderData;
  return reply;
}

function toPart(item: LanguageModelV4Content): Part | undefined {
  if (item.type === 'tool-call') return { functionCall: { id: '', name: item.toolName, args: argumentsOf(item) } };
  if (item.type === 'text' && item.text) return { text: item.text };
  if (item.type === 'reasoning' && item.text) return { text: item.text, thought: true };
  return undefined;
}

function argumentsOf({ toolName, input }: LanguageModelV4ToolCall): JsonObject {
  try {
    const args: unknown = JSON.parse(input.trim() || '{}') ?? {};
    if (isObject(args)) return args;
  } catch {
    // Reported below, with what the model wrote.
  }
  throw new BadReply('arguments', `${toolName}(${input})`);
}

function finishReasonOf({ finishReason: { unified, raw } }: Outcome, parts: Part[]): string {
  if (raw && /^[A-Z_]+$/.test(raw)) return raw;
  if (!raw && parts.length === 0 && !FINISH_REASONS[unified]) throw new BadReply('malformed');
  return FINISH_REASONS[unified] ?? (raw ? 'OTHER' : 'STOP');
}

function toUsage({ inputTokens, outputTokens }: LanguageModelV4Usage): Usage | undefined {
  const [input, output, thoughts] = [inputTokens.total ?? 0, outputTokens.total ?? 0, outputTokens.reasoning ?? 0];
  if (input + output === 0) return undefined;
  const usage: Usage = {
    promptTokenCount: input,
    candidatesTokenCount: output - thoughts,
    totalTokenCount: input + output,
  };
  if (thoughts) usage.thoughtsTokenCount = thoughts;
  if (inputTokens.cacheRead) usage.cachedContentTokenCount = inputTokens.cacheRead;
  return usage;
}
