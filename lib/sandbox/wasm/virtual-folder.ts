import { posix } from 'node:path';
import type { Entry, Folder } from '../collect-changes';

export interface VirtualDisk {
  readdir(path: string): Promise<string[]>;
  lstat(path: string): Promise<{ isFile: boolean; isDirectory: boolean; size: number }>;
  readFileBuffer(path: string): Promise<Uint8Array>;
}

export function virtualFolder(path: string, disk: VirtualDisk): Folder {
  async function describe(name: string): Promise<Entry> {
    const { isDirectory, isFile } = await disk.lstat(posix.join(path, name));
    return { name, kind: isDirectory ? 'folder' : isFile ? 'file' : 'other' };
  }

  return {
    list: async (limit) => Promise.all((await disk.readdir(path)).slice(0, limit).map(describe)),
    async enter(name: string, visit: (folder: Folder) => Promise<void>): Promise<void> {
      if ((await describe(name)).kind !== 'folder') throw new Error(`${name} is not a folder`);
      await visit(virtualFolder(posix.join(path, name), disk));
    },
    async read(name: string, accept: (size: number) => boolean): Promise<Uint8Array | undefined> {
      const file = posix.join(path, name);
      return accept((await disk.lstat(file)).size) ? disk.readFileBuffer(file) : undefined;
    },
  };
}
