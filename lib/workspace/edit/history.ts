import { randomUUID } from 'node:crypto';
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../sha256';
import { UserError } from '../../user-error';
import { onDisk } from './disk-errors';
import { exists } from './places';

/** A file or folder as it was before the workbench overwrote or deleted it. */
export interface HistoryEntry {
  id: string;
  path: string;
  reason: 'edited' | 'deleted' | 'replaced';
  isFolder: boolean;
  size: number;
  /** Milliseconds since the epoch. */
  at: number;
}

/** Edits are counted apart from the rest, so that an afternoon of typing cannot push out a deleted skill. */
const HISTORY_LIMITS = { entries: 500, bytes: 256 * 1024 * 1024 };

export function copyExactly(from: string, to: string): void {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: isCopyable });
}

/** The copies for one workspace, each in a folder of its own in the data folder. */
export class History {
  readonly #folder: string;
  #entries: HistoryEntry[] | undefined;

  constructor(
    dataFolder: string,
    root: string,
    private readonly limits = HISTORY_LIMITS,
  ) {
    this.#folder = join(dataFolder, 'history', sha256(root).slice(0, 16));
  }

  /** The newest first. */
  list(): HistoryEntry[] {
    const ids = exists(this.#folder) ? readdirSync(this.#folder) : [];
    this.#entries = ids.flatMap((id) => this.#read(id) ?? []).sort((a, b) => b.at - a.at);
    return this.#entries;
  }

  find(id: string): HistoryEntry & { copy: string } {
    const entry = /^[\w-]+$/.test(id) && this.#read(id);
    if (!entry) throw new UserError('not_found', 'The history no longer has that version.');
    return { ...entry, copy: join(this.#folder, id, 'copy') };
  }

  /** Copies what lies at `place`, which the workspace knows as `path`. */
  keep(place: string, path: string, reason: HistoryEntry['reason']): HistoryEntry {
    const id = randomUUID();
    const folder = join(this.#folder, id);
    return onDisk(`keep a copy of ${path} in ${this.#folder}, so nothing was changed`, () => {
      const earlier = this.#entries ?? this.list();
      const at = Math.max(Date.now(), (earlier[0]?.at ?? 0) + 1);
      const entry = { id, path, reason, at, isFolder: lstatSync(place).isDirectory(), size: sizeOf(place) };
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      try {
        copyExactly(place, join(folder, 'copy'));
        writeFileSync(join(folder, 'entry.json'), JSON.stringify(entry));
      } catch (error) {
        rmSync(folder, { recursive: true, force: true });
        throw error;
      }
      this.#entries = [entry, ...earlier];
      return entry;
    });
  }

  /** For a copy whose change then failed. A save that is tried again and again must not fill the history. */
  drop(id: string): void {
    rmSync(join(this.#folder, id), { recursive: true, force: true });
    this.#entries = this.#entries?.filter((entry) => entry.id !== id);
  }

  /** Drops the oldest copies past the limits. Call it once a change is whole: until then, it may need any of them. */
  prune(): void {
    const totals = { edits: { entries: 0, bytes: 0 }, others: { entries: 0, bytes: 0 } };
    this.#entries = this.#entries?.filter(({ id, reason, size }) => {
      const total = reason === 'edited' ? totals.edits : totals.others;
      total.entries++;
      total.bytes += size;
      if (total.entries === 1 || (total.entries <= this.limits.entries && total.bytes <= this.limits.bytes))
        return true;
      rmSync(join(this.#folder, id), { recursive: true, force: true });
      return false;
    });
  }

  #read(id: string): HistoryEntry | undefined {
    try {
      return JSON.parse(readFileSync(join(this.#folder, id, 'entry.json'), 'utf8'));
    } catch {
      // The entry is written last, so this copy was cut short or is being made.
      return undefined;
    }
  }
}

function isCopyable(place: string): boolean {
  const stats = lstatSync(place);
  return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
}

function sizeOf(place: string): number {
  const stats = lstatSync(place);
  return stats.isDirectory()
    ? readdirSync(place).reduce((sum, name) => sum + sizeOf(join(place, name)), 0)
    : stats.size;
}
