import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const ROOT = mkdtempSync(path.join(tmpdir(), 'skillyard-bench-'));
process.on('exit', () => rmSync(ROOT, { recursive: true, force: true }));

/** A new folder with these files. It is removed when the benchmark ends. */
export function scratch(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(path.join(ROOT, 'x'));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
  return folder;
}
