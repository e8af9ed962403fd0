import * as z from 'zod';
import { isDeeperThan, MAX_JSON_DEPTH } from '@/lib/trace/json-file';
import { UserError } from '@/lib/user-error';

const MAX_BODY_MIB = 64;

/** The JSON body, checked against a schema. No body counts as `{}`. */
export async function readBody<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const text = new TextDecoder().decode(await readBytes(request, MAX_BODY_MIB));
  let value: unknown;
  try {
    value = JSON.parse(text || '{}') ?? {};
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    throw new UserError('invalid', 'The request body is not valid JSON.');
  }
  if (isDeeperThan(value, MAX_JSON_DEPTH))
    throw new UserError('too_large', `The request body is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  return check(value, schema);
}

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return check(Object.fromEntries(new URL(request.url).searchParams), schema);
}

export function check<Schema extends z.ZodType>(value: unknown, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [z.core.toDotPath(path), message].filter(Boolean).join(': '));
  throw new UserError('invalid', `The request is not valid. ${issues.join('; ')}`);
}

export async function readBytes(request: Request, maxMib: number): Promise<Buffer> {
  const requireRoom = (size: number): void => {
    if (size > maxMib * 1024 * 1024) throw new UserError('too_large', `The request body is larger than ${maxMib} MiB.`);
  };
  requireRoom(Number(request.headers.get('content-length')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    requireRoom(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
