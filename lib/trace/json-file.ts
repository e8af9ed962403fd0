import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser/lib/esm/main.js';
import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

export const MAX_JSON_DEPTH = 100;

/** What is wrong with a file, as a sentence that follows its name. */
export class FileFault extends Error {}

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

export function parseJsonFile(text: string): unknown {
  if (!text.trim()) throw new FileFault('is empty.');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new FileFault(describeSyntaxError(text));
  }
  if (isDeeperThan(value, MAX_JSON_DEPTH)) throw new FileFault(`is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  return value;
}

/** `kind` is what the file should have been, such as "trace". */
export function checkShape<Schema extends z.ZodType>(value: unknown, schema: Schema, kind: string): z.output<Schema> {
  // Compiling a schema takes longer than checking a few files without.
  const result = schema.safeParse(value, { jitless: true });
  if (result.success) return result.data;
  const { path = [], message = '' } = result.error.issues[0] ?? {};
  const reason = message.replace(/^Invalid \w+: /, '').replace('received undefined', 'but it is missing');
  throw new FileFault(`is not a valid ${kind}. At ${toDotPath(path) || 'its top'}: ${reason}.`);
}

/** The engine's own message gives no place for most mistakes. */
function describeSyntaxError(text: string): string {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    return `is nested more than ${MAX_JSON_DEPTH} levels deep.`;
  }
  const { error, offset = 0, length = 0 } = errors[0] ?? {};
  const end = text.trimEnd().length;
  const isCut = /^\s*[[{]/.test(text) && offset + length >= end && errors.some((each) => each.offset >= end);
  const lines = text.slice(0, isCut ? end : offset).split('\n');
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  if (isCut) return `is cut short: it ends at ${place}, in the middle of the JSON.`;
  const what = error
    ? printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
    : 'invalid symbol';
  return `is not valid JSON: ${what} at ${place}.`;
}
