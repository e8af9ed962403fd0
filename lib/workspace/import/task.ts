import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { FileTree } from '../file-tree';
import type { ImportProgress } from './types';

/** One thing that was brought. */
export interface Origin {
  /** What its paths are shown below; empty for dropped folders, whose paths start with their names. */
  label: string;
  tree: FileTree;
}

/** How a caller watches and cancels long work. */
export interface Task {
  signal?: AbortSignal;
  onProgress?(progress: ImportProgress): void;
}

/** Streams into a new file. `onBytes` hears of each piece before it is written, and may throw to stop. */
export async function saveStream(
  source: AsyncIterable<Uint8Array>,
  file: string,
  onBytes: (count: number) => void,
): Promise<number> {
  let size = 0;
  async function* counted(): AsyncIterable<Uint8Array> {
    for await (const chunk of source) {
      size += chunk.length;
      onBytes(chunk.length);
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(file));
  return size;
}
