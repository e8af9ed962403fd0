import { sha256 } from '../sha256';
import { type AdkEvent, endsTurn, type JsonObject, textOf } from '../trace/event';
import { oneLine } from '../trace/format';
import type { Blobs, Entry } from '../trace/notes';
import { foldState } from '../trace/state';
import { UserError } from '../user-error';
import type { Database } from './database';
import { PAGE_SIZE } from './page-size';

export interface ChatAddress {
  userId: string;
  id: string;
}

export interface ChatRow extends ChatAddress {
  key: number;
  title: string;
  updatedAt: number;
  eventCount: number;
  turnOwner: number | null;
  /** JSON. */
  origin: string | null;
}

const ROW = `key, user_id AS userId, id, title, updated_at AS updatedAt,
  (SELECT coalesce(max(position) + 1, 0) FROM events WHERE chat = key) AS eventCount, turn_owner AS turnOwner, origin`;

/** The stored chats of one workspace. They are filed under its folder, since two workspaces may share a name. */
export class ChatStore {
  constructor(
    private readonly database: Database,
    private readonly workspace: string,
  ) {}

  create({ userId, id }: ChatAddress, initialState: JsonObject, entries: readonly Entry[], origin?: object): void {
    this.database.transaction(() => {
      if (this.find({ userId, id })) throw new UserError('conflict', `There is already a session ${id}.`);
      const { lastInsertRowid } = this.database.run(
        'INSERT INTO chats (workspace, user_id, id, updated_at, initial_state, origin) VALUES (?, ?, ?, ?, ?, ?)',
        this.workspace,
        userId,
        id,
        nextStamp(),
        JSON.stringify(initialState),
        JSON.stringify(origin) ?? null,
      );
      const key = Number(lastInsertRowid);
      for (const [index, entry] of entries.entries()) this.#insert(key, entry, index);
      const prompt = entries.find(({ event }) => event.author === 'user');
      if (prompt) this.#touch(key, prompt.event, null);
    });
  }

  find({ userId, id }: ChatAddress): ChatRow | undefined {
    return this.database.get(
      `SELECT ${ROW} FROM chats WHERE workspace = ? AND user_id = ? AND id = ?`,
      this.workspace,
      userId,
      id,
    );
  }

  ofUser(userId: string): ChatRow[] {
    return this.database.all(
      `SELECT ${ROW} FROM chats WHERE workspace = ? AND user_id = ? ORDER BY updated_at`,
      this.workspace,
      userId,
    );
  }

  /** A page of the chats whose title or messages hold the text, newest first. */
  search(text: string, before: number): ChatRow[] {
    const words = searchable(text);
    const found = this.database.all<{ chat: number }>(
      `SELECT key AS chat FROM chats WHERE workspace = ?1 AND ?2 != ''
       AND EXISTS (SELECT 1 FROM events WHERE chat = key AND instr(words, ?2))`,
      this.workspace,
      words,
    );
    const said = new Set(found.map(({ chat }) => chat));
    // SQLite folds the case of ASCII only, so titles are matched here.
    return this.database
      .all<ChatRow>(
        `SELECT ${ROW} FROM chats WHERE workspace = ? AND updated_at < ? ORDER BY updated_at DESC LIMIT ?`,
        this.workspace,
        before,
        words ? -1 : PAGE_SIZE,
      )
      .filter(({ key, title }) => said.has(key) || searchable(title).includes(words))
      .slice(0, PAGE_SIZE);
  }

  initialState(key: number): JsonObject {
    const row = this.database.get<{ state: string }>('SELECT initial_state AS state FROM chats WHERE key = ?', key);
    return JSON.parse(row?.state ?? '{}');
  }

  /** The state now, without loading the events that leave it alone. */
  state(key: number): JsonObject {
    const rows = this.database.all<{ event: string }>(
      `SELECT event FROM events WHERE chat = ? AND instr(event, '"stateDelta"') ORDER BY position`,
      key,
    );
    return foldState(
      this.initialState(key),
      rows.map(({ event }) => JSON.parse(event)),
    );
  }

  entries(key: number): Entry[] {
    return this.database
      .all<{ event: string; notes: string }>('SELECT event, notes FROM events WHERE chat = ? ORDER BY position', key)
      .map(({ event, notes }) => ({ event: JSON.parse(event), notes: JSON.parse(notes) }));
  }

  /** From a prompt until an entry ends the turn, the chat is marked as this process's, so that a crash can be told from it. */
  append(key: number, entry: Entry, index: number): void {
    const { event } = entry;
    if (event.author !== 'user' && !endsTurn(event)) {
      this.#insert(key, entry, index);
      return;
    }
    this.database.transaction(() => {
      this.#insert(key, entry, index);
      this.#touch(key, event, endsTurn(event) ? null : process.pid);
    });
  }

  rename(key: number, title: string): void {
    this.database.run('UPDATE chats SET title = ? WHERE key = ?', oneLine(withoutNul(title)), key);
  }

  delete(key: number): void {
    this.database.run('DELETE FROM chats WHERE key = ?', key);
  }

  blobs(key: number): Blobs {
    const stored = new Set<string>();
    return {
      put: (bytes) => {
        const hash = sha256(bytes);
        if (!stored.has(hash))
          this.database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)', key, hash, Buffer.from(bytes));
        stored.add(hash);
        return hash;
      },
      get: (hash) =>
        this.database.get<{ bytes: Uint8Array }>('SELECT bytes FROM blobs WHERE chat = ? AND hash = ?', key, hash)
          ?.bytes,
    };
  }

  #insert(key: number, { event, notes }: Entry, index: number): void {
    const words = searchable(textOf(event.content));
    this.database.run(
      'INSERT INTO events VALUES (?, ?, ?, ?, ?)',
      key,
      index,
      words,
      JSON.stringify(event),
      JSON.stringify(notes),
    );
  }

  /** A chat without a title takes one from its first prompt. */
  #touch(key: number, event: AdkEvent, turnOwner: number | null): void {
    const title = event.author === 'user' ? oneLine(withoutNul(textOf(event.content))) : '';
    this.database.run(
      `UPDATE chats SET updated_at = ?, turn_owner = ?, title = iif(title = '', ?, title) WHERE key = ?`,
      nextStamp(),
      turnOwner,
      title,
      key,
    );
  }
}

let lastStamp = 0;

/** Seconds since the epoch, never the same twice: a page of the list starts below the stamp that ended the last. */
function nextStamp(): number {
  lastStamp = Math.max(Date.now() / 1000, lastStamp + 1e-6);
  return lastStamp;
}

/** SQLite takes a NUL for the end of the text. */
function withoutNul(text: string): string {
  return text.replaceAll('\0', ' ');
}

function searchable(text: string): string {
  return withoutNul(text).trim().normalize('NFKC').toLowerCase();
}
