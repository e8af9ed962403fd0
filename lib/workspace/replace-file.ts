import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** Writes beside the file and renames, so that a full disk cannot leave half of it. Its mode is kept. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const real = realpathSync(path);
  const temporary = `${real}.${process.pid}.tmp`;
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
