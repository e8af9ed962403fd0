import { sha256 } from '../sha256';
import type { Blobs } from '../trace/notes';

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
