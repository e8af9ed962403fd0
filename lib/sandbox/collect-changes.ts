import { closeSync, constants, type Dirent, fstatSync, opendirSync, openSync, read, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Job, Outcome } from './sandbox';
import { foldersOf } from './write-files';

export type Changes = Pick<Outcome, 'changes' | 'uncollected'>;

const MAX_NEW_ENTRIES = 10_000;
const MAX_CHANGED_BYTES = 128 * 1024 * 1024;
const MAX_DEPTH = 64;
/** Below this, a trip through the thread pool costs more than the read. */
const SMALL_FILE_BYTES = 1024 * 1024;
const NO_LINKS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export function isBytecode(path: string): boolean {
  return /(^|\/)__pycache__(\/|$)|\.pyc$/.test(path);
}

/** Compares what a script left in `folder` with the files that it was given. */
export async function collectChanges(folder: string, given: Job['files']): Promise<Changes> {
  const givenFolders = foldersOf(given);
  const changes: Outcome['changes'] = new Map();
  const uncollected: string[] = [];
  const found = new Set<string>();
  let entriesLeft = MAX_NEW_ENTRIES + given.size + givenFolders.size;
  let bytesLeft = MAX_CHANGED_BYTES;

  async function visitFile(fd: number, path: string): Promise<void> {
    const stats = fstatSync(fd);
    if (!stats.isFile()) return;
    const before = given.get(path);
    found.add(path);
    const bytes = stats.size <= bytesLeft || stats.size === before?.length ? await readAll(fd, stats.size) : undefined;
    if (before && bytes?.equals(before)) return;
    if (!bytes || bytes.length > bytesLeft) {
      uncollected.push(path);
      return;
    }
    bytesLeft -= bytes.length;
    changes.set(path, bytes);
  }

  async function visitFolder(fd: number, location: string, path: string): Promise<void> {
    if (path.split('/').length > MAX_DEPTH) {
      uncollected.push(path);
      return;
    }
    // Through the descriptor, a folder that is swapped for a link meanwhile cannot lead us out.
    const anchor = process.platform === 'linux' ? `/proc/self/fd/${fd}` : location;
    const entries = list(anchor, entriesLeft + 1);
    if (entries.length > entriesLeft) uncollected.push(path || './');
    entriesLeft -= Math.min(entries.length, entriesLeft);
    const foundBefore = found.size;
    for (const [index, entry] of entries.entries()) {
      if (index % 200 === 199) await setImmediate();
      if (isBytecode(entry.name)) continue;
      if (entry.isDirectory()) await visit(`${anchor}/${entry.name}`, `${path}${entry.name}/`, true);
      else if (entry.isFile()) await visit(`${anchor}/${entry.name}`, path + entry.name, false);
    }
    if (path && found.size === foundBefore && !givenFolders.has(path)) changes.set(path, new Uint8Array());
    found.add(path);
  }

  async function visit(location: string, path: string, isFolder: boolean): Promise<void> {
    let fd: number | undefined;
    try {
      fd = openSync(location, isFolder ? NO_LINKS | constants.O_DIRECTORY : NO_LINKS);
      await (isFolder ? visitFolder(fd, location, path) : visitFile(fd, path));
    } catch {
      uncollected.push(path || './');
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  await visit(folder, '', true);
  const unknown = new Set(uncollected);
  for (const path of given.keys()) {
    if (found.has(path) || isBytecode(path) || unknown.has(path) || unknown.has('./')) continue;
    if (!uncollected.some((left) => left.endsWith('/') && path.startsWith(left))) changes.set(path, null);
  }
  return uncollected.length > 0 ? { changes, uncollected } : { changes };
}

function list(folder: string, limit: number): Dirent[] {
  const entries: Dirent[] = [];
  const dir = opendirSync(folder);
  try {
    for (let entry = dir.readSync(); entry && entries.length < limit; entry = dir.readSync()) entries.push(entry);
  } finally {
    dir.closeSync();
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function readAll(fd: number, size: number): Promise<Buffer> {
  const bytes = Buffer.alloc(size);
  if (size < SMALL_FILE_BYTES) return bytes.subarray(0, readSync(fd, bytes, 0, size, 0));
  return bytes.subarray(0, (await promisify(read)(fd, bytes, 0, size, 0)).bytesRead);
}
