import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { Zip, ZipDeflate } from 'fflate';
import type { Files } from './workspace-folder';

export function skillText(name: string, more = '', body = 'Do the thing.'): string {
  return `---\nname: ${name}\ndescription: Use when asked.\n${more}---\n${body}\n`;
}

/** Every file below a folder, with each byte as one character. */
export function filesIn(root: string): Record<string, string> {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, 'latin1')]));
}

export function uploadsOf(files: Files) {
  return Object.entries(files).map(([path, content]) => ({ path, content: Readable.from([Buffer.from(content)]) }));
}

/** `modes` are Unix modes; 0o120777 makes an entry a link to its content. */
export function zipOf(files: Files, modes: Record<string, number> = {}): Buffer {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [path, content] of Object.entries(files)) {
    const entry = Object.assign(new ZipDeflate(path, { level: 1 }), {
      os: 3,
      attrs: (modes[path] ?? 0o100644) * 0x10000,
    });
    zip.add(entry);
    entry.push(Buffer.from(content), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}
