import { formatCount, LIMITS } from '@/lib/skills/limits';
import { isClutter } from '@/lib/skills/paths';

export interface BroughtFile {
  /** Starts with the name of what was dropped or picked. */
  path: string;
  file: File;
}

/** The import dialog opens on what was dropped or picked, or on a way of bringing skills. */
export type ImportStart = { brought: (FileSystemEntry | File)[] } | { way: 'files' | 'address' | 'text' };

/** Every file in what was brought. `onCount` hears how many there are so far. */
export async function filesIn(
  brought: readonly (FileSystemEntry | File)[],
  signal: AbortSignal,
  onCount: (count: number) => void,
): Promise<BroughtFile[]> {
  const files: BroughtFile[] = [];

  async function visit(item: FileSystemEntry | File): Promise<void> {
    signal.throwIfAborted();
    const path = item instanceof File ? item.webkitRelativePath || item.name : item.fullPath.slice(1);
    if (path.split('/').some(isClutter)) return;
    if (files.length >= LIMITS.archiveEntries)
      throw new Error(`An import takes up to ${formatCount(LIMITS.archiveEntries)} files. Bring a smaller folder.`);
    const ask = <Result>(call: (resolve: (result: Result) => void, reject: () => void) => void): Promise<Result> =>
      new Promise((resolve, reject) => call(resolve, () => reject(new Error(`The browser cannot read ${path}.`))));
    if (item instanceof File) files.push({ path, file: item });
    else if (item.isFile)
      files.push({ path, file: await ask<File>((ok, fail) => (item as FileSystemFileEntry).file(ok, fail)) });
    else {
      const reader = (item as FileSystemDirectoryEntry).createReader();
      // Chromium hands out a folder a hundred entries at a time.
      const next = (): Promise<FileSystemEntry[]> => ask((ok, fail) => reader.readEntries(ok, fail));
      for (let entries = await next(); entries.length > 0; entries = await next())
        await Promise.all(entries.map(visit));
      onCount(files.length);
    }
  }

  for (const item of brought) await visit(item);
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}
