import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DRAFT_PREFIX } from './skills/paths';

interface WriteOptions {
  /** Without it, the file gets the mode of any new file. */
  mode?: number;
  /** Waits for the disk, so that the file outlasts a power cut. */
  flush?: boolean;
}

/** Writes beside the file and renames, so that a full disk cannot leave half of it. A link is replaced, not followed. */
export function writeWhole(path: string, content: string | Uint8Array, { mode, flush }: WriteOptions = {}): void {
  // Under this name, one that a crash leaves behind is not taken for a file of a skill.
  const draft = join(dirname(path), DRAFT_PREFIX + crypto.randomUUID());
  try {
    writeFileSync(draft, content, { flag: 'wx', mode: mode === undefined ? 0o666 : 0o600, flush });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}

/** Changes a file that exists, through any link, and keeps its mode. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const real = realpathSync(path);
  writeWhole(real, content, { mode: statSync(real).mode });
}

/** JSON that only its owner may read. */
export function writePrivateJson(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
}
