import { setImmediate } from 'node:timers/promises';
import type { Job, Outcome } from './sandbox';
import { foldersOf } from './write-files';

export type Changes = Pick<Outcome, 'changes' | 'uncollected'>;

export interface Entry {
  name: string;
  /** Links, pipes and devices are `other`. */
  kind: 'file' | 'folder' | 'other';
}

/** A folder that a script has worked in, on a real disk or a virtual one. */
export interface Folder {
  list(limit: number): Promise<Entry[]>;
  enter(name: string, visit: (folder: Folder) => Promise<void>): Promise<void>;
  /** Nothing, if the file's size is refused. */
  read(name: string, accept: (size: number) => boolean): Promise<Uint8Array | undefined>;
}

const MAX_NEW_ENTRIES = 10_000;
const MAX_CHANGED_BYTES = 128 * 1024 * 1024;
const MAX_DEPTH = 64;
const ENTRIES_BETWEEN_PAUSES = 200;
const BYTECODE = /(^|\/)__pycache__(\/|$)|\.pyc$/;
const WHOLE_FOLDER = './';

/** Compares what a script left in the folder `workName` of `parent` with the files that it was given. */
export async function collectChanges(parent: Folder, workName: string, given: Job['files']): Promise<Changes> {
  const givenFolders = foldersOf(given);
  const changes: Outcome['changes'] = new Map();
  const uncollected = new Set<string>();
  const found = new Set<string>();
  let entriesLeft = MAX_NEW_ENTRIES + given.size + givenFolders.size;
  let bytesLeft = MAX_CHANGED_BYTES;

  async function visitFile(folder: Folder, name: string, path: string): Promise<void> {
    const before = given.get(path);
    const bytes = await folder
      .read(name, (size) => size <= bytesLeft || size === before?.length)
      .catch(() => undefined);
    if (before && bytes && Buffer.compare(before, bytes) === 0) return;
    if (bytes && bytes.length <= bytesLeft) {
      bytesLeft -= bytes.length;
      changes.set(path, bytes);
    } else {
      uncollected.add(path);
    }
  }

  async function visitFolder(folder: Folder, path: string): Promise<void> {
    const room = path.split('/').length > MAX_DEPTH ? 0 : entriesLeft;
    const listed = await folder.list(room + 1);
    if (listed.length > room) uncollected.add(path || WHOLE_FOLDER);
    const entries = listed.slice(0, room).sort((a, b) => (a.name < b.name ? -1 : 1));
    entriesLeft -= entries.length;
    const foundBefore = found.size;
    for (const { name, kind } of entries) {
      if (kind === 'other' || BYTECODE.test(name)) continue;
      const inner = kind === 'folder' ? `${path}${name}/` : path + name;
      found.add(inner);
      if (found.size % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
      await (kind === 'folder' ? enter(folder, name, inner) : visitFile(folder, name, inner));
    }
    const isEmpty = found.size === foundBefore && listed.length <= room;
    if (path && isEmpty && !givenFolders.has(path)) changes.set(path, new Uint8Array());
  }

  async function enter(folder: Folder, name: string, path: string): Promise<void> {
    await folder.enter(name, (inner) => visitFolder(inner, path)).catch(() => uncollected.add(path || WHOLE_FOLDER));
  }

  await enter(parent, workName, '');
  for (const [path, bytes] of given) {
    if (found.has(path) || BYTECODE.test(path)) continue;
    const around = [WHOLE_FOLDER, ...foldersOf(new Map([[path, bytes]]))];
    if (!around.some((folder) => uncollected.has(folder))) changes.set(path, null);
  }
  return uncollected.size > 0 ? { changes, uncollected: [...uncollected] } : { changes };
}
