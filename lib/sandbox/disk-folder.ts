import { closeSync, constants, fstatSync, opendirSync, openSync, read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Entry, Folder } from './collect-changes';

/** Below this, a trip through the thread pool costs more than the read. */
const SMALL_FILE_BYTES = 1024 * 1024;
const NO_LINKS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Node has no openat. On Linux this path leads to an open folder, whatever has become of its name. */
export const heldPath = (fd: number): string => `/proc/self/fd/${fd}`;

/** Never follows a link, even one that takes an entry's place after it was listed. */
export function diskFolder(path: string): Folder {
  async function opened<T>(name: string, flags: number, use: (fd: number) => Promise<T>): Promise<T> {
    const fd = openSync(`${path}/${name}`, flags);
    try {
      return await use(fd);
    } finally {
      closeSync(fd);
    }
  }

  return {
    async list(limit: number): Promise<Entry[]> {
      const entries: Entry[] = [];
      const dir = opendirSync(path);
      try {
        for (let entry = dir.readSync(); entry && entries.length < limit; entry = dir.readSync()) {
          entries.push({ name: entry.name, kind: entry.isDirectory() ? 'folder' : entry.isFile() ? 'file' : 'other' });
        }
      } finally {
        dir.closeSync();
      }
      return entries;
    },
    enter: (name, visit) =>
      opened(name, NO_LINKS | constants.O_DIRECTORY, (fd) =>
        visit(diskFolder(process.platform === 'linux' ? heldPath(fd) : `${path}/${name}`)),
      ),
    read: (name, accept) =>
      opened(name, NO_LINKS, async (fd) => {
        const stats = fstatSync(fd);
        if (!stats.isFile() || !accept(stats.size)) return undefined;
        const bytes = Buffer.alloc(stats.size);
        const length =
          stats.size < SMALL_FILE_BYTES
            ? readSync(fd, bytes)
            : (await promisify(read)(fd, bytes, 0, stats.size, 0)).bytesRead;
        return bytes.subarray(0, length);
      }),
  };
}
