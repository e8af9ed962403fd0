import * as z from 'zod';
import type { WrittenCheck } from './case';

const text = z.string().min(1, 'it is empty');

function isPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

/** Strict, because a misspelt key would make a check pass that should fail. */
export const checkSchema: z.ZodType<WrittenCheck> = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.enum(['tool_called', 'tool_not_called']),
    tool: text,
    args: z.record(z.string(), z.unknown()).optional(),
  }),
  z.strictObject({ type: z.literal('tool_order'), tools: z.array(text).min(1) }),
  z.strictObject({ type: z.enum(['contains', 'not_contains']), text }),
  z.strictObject({ type: z.literal('matches'), pattern: text.refine(isPattern, 'it is not a regular expression') }),
  z.strictObject({ type: z.literal('file_made'), path: text }),
  z.strictObject({ type: z.literal('state'), key: text, equals: z.unknown().optional() }),
]);
