import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The hash of a value as JSON, in which the order of keys counts. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}
