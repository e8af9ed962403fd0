import { createHash } from 'node:crypto';
import type { Blobs } from '../trace/notes';

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** For a session that is not stored. */
export function memoryBlobs(blobs = new Map<string, Uint8Array>()): Blobs {
  return {
    put(bytes) {
      const hash = sha256(bytes);
      blobs.set(hash, bytes);
      return hash;
    },
    get: (hash) => blobs.get(hash),
  };
}
