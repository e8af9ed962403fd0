import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isUserError, messageOf, UserError } from '../user-error';

/** Makes a folder of these files, whole or not at all. It never writes into one that holds anything. */
export function writeNewFolder(folder: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  const target = resolve(folder);
  const draft = join(dirname(target), `.${basename(target)}-${crypto.randomUUID()}`);
  try {
    if (existsSync(target) && readdirSync(target).length > 0) {
      throw new UserError('conflict', `${folder} is not empty. Give a new folder, or remove that one.`);
    }
    for (const [path, content] of files) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), content);
    }
    renameSync(draft, target);
  } catch (error) {
    throw isUserError(error) ? error : new UserError('unavailable', `Cannot write ${folder}: ${messageOf(error)}`);
  } finally {
    if (existsSync(draft)) rmSync(draft, { recursive: true });
  }
}
