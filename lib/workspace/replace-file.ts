import { randomUUID } from 'node:crypto';
import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DRAFT_PREFIX } from '../skills/paths';

/** Writes beside the file and renames, so that a full disk cannot leave half of it. Its mode is kept. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const real = realpathSync(path);
  // Under this name, one that a crash leaves behind is not taken for a file of the skill.
  const temporary = join(dirname(real), DRAFT_PREFIX + randomUUID());
  const { mode } = statSync(real);
  writeFileSync(temporary, '', { flag: 'wx', mode: 0o600 });
  try {
    writeFileSync(temporary, content);
    chmodSync(temporary, mode);
    renameSync(temporary, real);
  } finally {
    rmSync(temporary, { force: true });
  }
}
