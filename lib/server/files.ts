import { randomUUID } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../sha256';
import { formatMib, LIMITS } from '../skills/limits';
import { findSkillFile, pathBelow } from '../skills/paths';
import { decodeText, withLf } from '../skills/text';
import { UserError } from '../user-error';
import { onDisk } from '../workspace/edit/disk-errors';
import { editYaml } from '../workspace/edit/edit-yaml';
import { History } from '../workspace/edit/history';
import { move } from '../workspace/edit/move';
import { exists, newPath, placeOf, targetOf } from '../workspace/edit/places';
import { addToList, rewriteConfig } from '../workspace/edit/rewrite';
import { isSkillFolder, requireInScope, requireSharable } from '../workspace/edit/scope';
import { setValue } from '../workspace/edit/set-value';
import { createSkill, deleteSkill, renameSkill, requireSkill } from '../workspace/edit/skill-changes';
import { changedSpan, encodeLike } from '../workspace/edit/text-format';
import { Transaction } from '../workspace/edit/transaction';
import { openFolder, readWorkspaceFile } from '../workspace/folder-tree';
import { CONFIG_FILE } from '../workspace/read-config';
import type { WatchedWorkspace } from '../workspace/watched-workspace';
import type { Change, ChangeResult, FileView, KeptView, Save } from './files-api';

const LARGEST_TEXT = 8 * 1024 * 1024;
/** While a person types on, the history gets a version this often, and before any save that drops this much text. */
const KEEP_EVERY_MS = 60_000;
const KEEP_IF_DROPPED = 80;
const MOST_PLACES_NAMED = 5;

/** Reads and changes the files of one workspace for the workbench. Nothing here waits, so changes never interleave. */
export class Files {
  readonly history: History;
  readonly #lastSaves = new LRUCache<string, { version: string; keptAt: number; writer: Save['writer'] }>({ max: 200 });
  readonly #undoable = new LRUCache<string, Transaction['inverse']>({ max: 50 });

  constructor(
    private readonly workspace: WatchedWorkspace,
    dataFolder: string,
  ) {
    this.history = new History(dataFolder, workspace.root);
  }

  bytes(path: string): Uint8Array {
    const bytes = this.#read(path);
    if (bytes) return bytes;
    throw new UserError('not_found', `The workspace has no file ${path}.`);
  }

  /** Null if the file is still at the version that the caller has. */
  view(path: string, known?: string): FileView | null {
    const bytes = this.#read(path);
    if (!bytes) return { version: null, size: 0 };
    const version = versionOf(bytes);
    return version === known ? null : { version, size: bytes.length, ...textOf(bytes) };
  }

  /** Fails with `conflict` unless the file is as the text's author last saw it. */
  save(path: string, { text, base, writer }: Save): Omit<FileView, 'text' | 'format'> {
    const old = this.#read(path);
    if (!old) this.#require(path);
    const current = old ? versionOf(old) : null;
    const last = this.#lastSaves.get(path);
    const ours = last?.version === current ? last : undefined;
    const followsOwn = writer && ours?.writer?.id === writer.id && ours.writer.sequence < writer.sequence;
    const before = old && textOf(old);
    if (old && current && before?.text === withLf(text)) return { version: current, size: old.length };
    if (base !== current && !followsOwn) throw new UserError('conflict', `${path} was changed elsewhere.`);
    if (before && !before.format?.valid)
      throw new UserError('invalid', `${path} is not UTF-8 text, so saving it would damage it.`);
    const bytes = encodeLike(withLf(text), old ?? new Uint8Array());
    requireRoom(path, bytes, LARGEST_TEXT);

    const { start, end } = changedSpan(before?.text ?? '', text);
    const isTypingOn =
      ours &&
      ours.writer?.id === writer?.id &&
      Date.now() - ours.keptAt < KEEP_EVERY_MS &&
      end - start < KEEP_IF_DROPPED;
    this.transact((edit) => (old ? edit.overwrite(path, bytes, !isTypingOn) : edit.create(path, bytes)));
    const version = versionOf(bytes);
    this.#lastSaves.set(path, { version, writer, keptAt: isTypingOn ? ours.keptAt : Date.now() });
    return { version, size: bytes.length };
  }

  change(change: Change): ChangeResult {
    return this.transact((transaction) => {
      const outcome = this.#apply(change, transaction);
      const { inverse, moved, removed } = transaction;
      const undo = randomUUID();
      this.#undoable.set(undo, inverse);
      return { undo, moved, removed, ...outcome };
    });
  }

  /** If a step fails, those before it are taken back. */
  transact<Result>(work: (transaction: Transaction) => Result): Result {
    const { root } = this.workspace;
    const transaction = new Transaction(root, this.history);
    try {
      const result = work(transaction);
      this.history.prune();
      return result;
    } catch (error) {
      for (const step of transaction.inverse) step(new Transaction(root, this.history));
      throw error;
    } finally {
      for (const path of transaction.touched) this.workspace.touch(path);
    }
  }

  /** For an import, which replaces folders by its own means. */
  keepReplaced(folder: string): string {
    const { id } = this.history.keep(placeOf(this.workspace.root, folder), folder, 'replaced');
    return this.history.find(id).copy;
  }

  kept(id: string): KeptView {
    const { copy, isFolder } = this.history.find(id);
    if (isFolder) return { files: [...openFolder(copy).paths] };
    return lstatSync(copy).isFile() ? { text: textOf(readFileSync(copy)).text } : {};
  }

  #apply(change: Change, transaction: Transaction): Pick<ChangeResult, 'open' | 'warning'> | undefined {
    const workspace = this.workspace.current();
    switch (change.kind) {
      case 'create-file': {
        const [path, bytes] = [newPath(change.path), Buffer.from(change.base64 ?? '', 'base64')];
        requireRoom(path, bytes, LIMITS.skillBytes);
        this.#require(path);
        transaction.create(path, bytes);
        return { open: path };
      }
      case 'move': {
        const [from, to] = [change.from, newPath(change.to)];
        this.#require(from);
        if (!isSkillFolder(workspace.root, from)) this.#require(to);
        const places = move(transaction, workspace, from, to);
        return places.length > 0 ? { warning: mayBeBroken(from, places) } : undefined;
      }
      case 'delete':
        this.#require(change.path);
        transaction.remove(change.path);
        return;
      case 'save-as-utf8':
        transaction.overwrite(
          change.path,
          Buffer.from(new TextDecoder(change.encoding).decode(this.bytes(change.path))),
        );
        return;
      case 'create-skill':
        return { open: createSkill(transaction, workspace, change) };
      case 'rename-skill':
        renameSkill(transaction, workspace, requireSkill(workspace, change.skill), change.name);
        return;
      case 'delete-skill':
        deleteSkill(transaction, workspace, requireSkill(workspace, change.skill));
        return;
      case 'list-skill':
        addToList(transaction, workspace, requireSkill(workspace, change.skill).id);
        if (transaction.touched.length > 0) return;
        throw new UserError('conflict', `Could not add ${change.skill} to the skills in agent.yaml. Add it there.`);
      case 'turn-on': {
        const key = change.feature === 'shell' ? ['environment_tools'] : ['toolset', 'javascript'];
        if (!workspace.configFile)
          transaction.create(CONFIG_FILE, Buffer.from(editYaml('', (yaml) => setValue(yaml, key, true))));
        else rewriteConfig(transaction, workspace, (yaml) => setValue(yaml, key, true));
        return;
      }
      case 'restore': {
        const { path, isFolder } = transaction.restore(change.id);
        if (!isFolder) return { open: path };
        this.workspace.touch(path);
        const skill = this.workspace.current().skills.find(({ id }) => id === path);
        if (skill?.standing === 'unlisted') addToList(transaction, workspace, path);
        return skill && { open: pathBelow(path, findSkillFile(skill.report.files) ?? 'SKILL.md') };
      }
      case 'undo': {
        const steps = this.#undoable.get(change.token);
        if (!steps) throw new UserError('not_found', 'That can no longer be undone. Look in the history.');
        for (const step of steps) onDisk('undo that', () => step(transaction));
        this.#undoable.delete(change.token);
        return;
      }
    }
  }

  #require(path: string): void {
    onDisk(`find ${path}`, () => placeOf(this.workspace.root, path));
    requireInScope(this.workspace, path);
  }

  #read(path: string): Uint8Array | undefined {
    const { root } = this.workspace;
    const target = onDisk(`read ${path}`, () => targetOf(root, path));
    if (!onDisk(`read ${path}`, () => exists(target))) return undefined;
    requireInScope(this.workspace, path);
    requireSharable(root, path, target);
    const bytes = readWorkspaceFile(root, path);
    if (bytes) return bytes;
    const needs = `an ordinary file of at most ${formatMib(LIMITS.skillBytes)} that you may read`;
    throw new UserError('invalid', `${path} cannot be opened. It must be ${needs}.`);
  }
}

function mayBeBroken(from: string, places: readonly string[]): string {
  const more = places.length > MOST_PLACES_NAMED ? ` and ${places.length - MOST_PLACES_NAMED} more` : '';
  return `Check ${places.slice(0, MOST_PLACES_NAMED).join(', ')}${more}, which may still count on ${from}.`;
}

function versionOf(bytes: Uint8Array): string {
  return sha256(bytes).slice(0, 32);
}

function textOf(bytes: Uint8Array): Pick<FileView, 'text' | 'format'> {
  if (bytes.length > LARGEST_TEXT) return {};
  const { text, ...format } = decodeText(bytes);
  return text.includes('\0') ? {} : { text, format };
}

function requireRoom(path: string, bytes: Uint8Array, limit: number): void {
  if (bytes.length > limit)
    throw new UserError(
      'too_large',
      `${path} would be ${formatMib(bytes.length)}, and the limit is ${formatMib(limit)}.`,
    );
}
