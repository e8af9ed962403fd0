import { chmodSync, chownSync, mkdirSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { UserError } from '../user-error';
import type { Job } from './sandbox';

/** Each folder that the files imply, with its closing slash, and after its parent. */
export function foldersOf(files: Job['files']): Set<string> {
  const folders = new Set<string>();
  for (const path of files.keys()) {
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) folders.add(path.slice(0, end + 1));
  }
  return folders;
}

export function doesNotFit(): UserError {
  return new UserError('too_large', "The skill's files do not fit in the scratch space. See --max-scratch.");
}

/** Makes `folder`, which must be new, and fills it. All of it is writable and executable, whatever our umask. */
export function writeFiles(folder: string, files: Job['files'], owner?: number): void {
  const handOver = (path: string): void => {
    chmodSync(path, 0o755);
    if (owner !== undefined) chownSync(path, owner, owner);
  };
  try {
    for (const name of ['', ...foldersOf(files)]) {
      mkdirSync(posix.join(folder, name));
      handOver(posix.join(folder, name));
    }
    for (const [name, bytes] of files) {
      if (name.endsWith('/')) continue;
      writeFileSync(posix.join(folder, name), bytes);
      handOver(posix.join(folder, name));
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    throw doesNotFit();
  }
}
