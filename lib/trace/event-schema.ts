import * as z from 'zod';
import { type AdkEvent, type Content, isObject, type JsonObject, type Part } from './event';

/** ADK reads every field in camelCase or in snake_case, and takes null for a field that is left out. */
export function adkFields(value: unknown): unknown {
  if (!isObject(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    fields.map(([key, field]) => [key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()), field]),
  );
}

/** Keeps the fields that it does not know, so that an event made elsewhere loses nothing. */
export function adkObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodPreprocess<z.ZodObject<Shape, z.core.$loose>> {
  return z.preprocess(adkFields, z.looseObject(shape));
}

export const jsonObject = z.custom<JsonObject>(isObject, 'Expected an object');

const callFields = { id: z.string().default(''), name: z.string() };

export const functionCallSchema = adkObject({ ...callFields, args: jsonObject.default({}) });

export const functionResponseSchema = adkObject({ ...callFields, response: jsonObject.default({}) });

export const partSchema: z.ZodType<Part> = adkObject({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: functionCallSchema.optional(),
  functionResponse: functionResponseSchema.optional(),
  inlineData: adkObject({ mimeType: z.string(), data: z.string(), displayName: z.string().optional() }).optional(),
});

export const contentSchema: z.ZodType<Content> = adkObject({
  role: z.enum(['user', 'model']).default('user'),
  parts: z.array(partSchema).default([]),
});

const count = z.number().optional();

export const eventSchema: z.ZodType<AdkEvent> = adkObject({
  id: z.string().default(() => crypto.randomUUID()),
  invocationId: z.string().default(''),
  author: z.string(),
  nodeInfo: adkObject({ path: z.string().default('') }).optional(),
  timestamp: z.number().optional(),
  content: contentSchema.optional(),
  actions: adkObject({
    stateDelta: jsonObject.optional(),
    artifactDelta: z.record(z.string(), z.number()).optional(),
  }).optional(),
  longRunningToolIds: z.array(z.string()).optional(),
  finishReason: z.string().optional(),
  errorCode: z.string().optional(),
  errorMessage: z.string().optional(),
  usageMetadata: adkObject({
    promptTokenCount: count,
    candidatesTokenCount: count,
    thoughtsTokenCount: count,
    cachedContentTokenCount: count,
    totalTokenCount: count,
  }).optional(),
  modelVersion: z.string().optional(),
  partial: z.boolean().optional(),
});
