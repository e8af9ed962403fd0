import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content);
  }
}

/** A temporary folder that is removed after the test. */
export function folderWith(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'skillyard-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** The same, named `yard`, in a parent of its own. */
export function workspaceFolder(files: Files = {}): string {
  const folder = path.join(folderWith(), 'yard');
  mkdirSync(folder);
  writeFiles(folder, files);
  return folder;
}

export function skillFile(name: string, body = 'Do it.', moreFrontmatter = ''): string {
  return `---\nname: ${name}\ndescription: Use for ${name}.\n${moreFrontmatter && `${moreFrontmatter}\n`}---\n${body}\n`;
}
