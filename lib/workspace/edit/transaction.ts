import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { DRAFT_PREFIX } from '../../skills/paths';
import { UserError } from '../../user-error';
import { replaceFile } from '../../write-whole';
import { isInside } from '../folder-tree';
import { onDisk } from './disk-errors';
import { copyExactly, type History, type HistoryEntry } from './history';
import { exists, holdsRepository, placeOf, targetOf } from './places';

type Step = (transaction: Transaction) => void;

/** Changes to a workspace's files. Each keeps what it destroys, and notes how it is taken back. */
export class Transaction {
  readonly touched: string[] = [];
  readonly moved: { from: string; to: string }[] = [];
  readonly removed: string[] = [];
  /** In the order in which they are to run. */
  readonly inverse: Step[] = [];

  constructor(
    readonly root: string,
    private readonly history: History,
  ) {}

  create(path: string, content: Uint8Array | string, mode = 0o666): void {
    onDisk(`create ${path}`, () => {
      const place = this.#free(path);
      this.#arrive(place, (draft) => writeFileSync(draft, content, { mode }));
      this.#did(path, (undo) => undo.remove(path));
    });
  }

  /** `keep` is false where the history already has nearly the same text. */
  overwrite(path: string, content: Uint8Array, keep = true): void {
    onDisk(`save ${path}`, () => {
      const target = targetOf(this.root, path);
      const real = relative(this.root, target).split(sep).join('/');
      // A rename would get past the file's own permissions.
      accessSync(target, constants.W_OK);
      accessSync(dirname(target), constants.W_OK);
      const kept = keep ? this.history.keep(target, real, 'edited') : undefined;
      this.#withCopy(kept, () => replaceFile(target, content));
      this.touched.push(path);
      this.#did(real, (undo) => {
        if (!readFileSync(target).equals(content))
          throw new UserError('conflict', `${real} has changed since, so that was not undone. Look in the history.`);
        if (kept) undo.restore(kept.id);
      });
    });
  }

  move(from: string, to: string): void {
    onDisk(`move ${from}`, () => {
      const source = placeOf(this.root, from);
      const { ino } = lstatSync(source);
      const place = placeOf(this.root, to);
      // On a disk that ignores letter case, the new name seems to be taken by the file itself.
      const isRecasing = from.toLowerCase() === to.toLowerCase() && exists(place) && lstatSync(place).ino === ino;
      if (!isRecasing) this.#free(to);
      if (isInside(source, place)) throw new UserError('invalid', `${from} cannot be moved into itself.`);
      accessSync(dirname(source), constants.W_OK);
      mkdirSync(dirname(place), { recursive: true });
      renameSync(source, place);
      this.#dropEmptyFolders(source);
      this.touched.push(from);
      this.moved.push({ from, to });
      this.#did(to, (undo) => undo.move(to, from));
    });
  }

  remove(path: string): void {
    onDisk(`delete ${path}`, () => {
      const place = placeOf(this.root, path);
      if (lstatSync(place).isDirectory() && holdsRepository(place))
        throw new UserError('forbidden', `${path} holds a Git repository, so Skillyard does not delete it.`);
      accessSync(dirname(place), constants.W_OK);
      const { id } = this.history.keep(place, path, 'deleted');
      this.#withScratch(dirname(place), (scratch) => renameSync(place, join(scratch, 'old')));
      this.#dropEmptyFolders(place);
      this.removed.push(path);
      this.#did(path, (undo) => undo.restore(id));
    });
  }

  restore(id: string): HistoryEntry {
    const entry = this.history.find(id);
    const { path, copy } = entry;
    onDisk(`restore ${path}`, () => {
      const place = placeOf(this.root, path);
      const kept = exists(place) ? this.history.keep(place, path, 'replaced') : undefined;
      this.#arrive(place, (draft) => copyExactly(copy, draft));
      this.#did(path, (undo) => (kept ? undo.restore(kept.id) : undo.remove(path)));
    });
    return entry;
  }

  #did(path: string, inverse: Step): void {
    this.touched.push(path);
    this.inverse.unshift(inverse);
  }

  #free(path: string): string {
    const place = placeOf(this.root, path);
    if (exists(place)) throw new UserError('conflict', `${path} already exists.`);
    return place;
  }

  /** Makes something out of sight, then puts it in its place whole. */
  #arrive(place: string, make: (draft: string) => void): void {
    let nearest = dirname(place);
    while (!exists(nearest)) nearest = dirname(nearest);
    this.#withScratch(nearest, (scratch) => {
      const draft = join(scratch, 'new');
      make(draft);
      mkdirSync(dirname(place), { recursive: true });
      const isFolderInvolved = exists(place) && [place, draft].some((each) => lstatSync(each).isDirectory());
      if (isFolderInvolved) renameSync(place, join(scratch, 'old'));
      renameSync(draft, place);
    });
  }

  /** Runs `work`, which leaves things as they were if it fails. The copy is then not needed. */
  #withCopy(kept: HistoryEntry | undefined, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (kept) this.history.drop(kept.id);
      throw error;
    }
  }

  #withScratch(folder: string, work: (scratch: string) => void): void {
    const scratch = mkdtempSync(join(folder, DRAFT_PREFIX));
    try {
      work(scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  /** The workbench does not show an empty folder, which would yet keep its name taken. */
  #dropEmptyFolders(below: string): void {
    for (
      let folder = dirname(below);
      folder !== this.root && readdirSync(folder).length === 0;
      folder = dirname(folder)
    )
      rmdirSync(folder);
  }
}
