import { closeSync, mkdirSync, openSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'libsql';
import { isUserError, messageOf, UserError } from '../user-error';
import { DATABASE_FILE } from './database-file';

/** Step N brings a database from schema version N to N + 1. A released step never changes. */
const MIGRATIONS = [
  `CREATE TABLE chats (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     workspace TEXT NOT NULL,
     user_id TEXT NOT NULL,
     id TEXT NOT NULL,
     title TEXT NOT NULL DEFAULT '',
     updated_at REAL NOT NULL,
     turn_owner INTEGER, -- The process that is in the middle of a turn.
     initial_state TEXT NOT NULL,
     origin TEXT, -- JSON: the file, chat or test that it came from.
     UNIQUE (workspace, user_id, id)
   );
   CREATE TABLE events (
     chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
     position INTEGER NOT NULL,
     words TEXT NOT NULL, -- What was said, in lower case, for search.
     event TEXT NOT NULL,
     notes TEXT NOT NULL,
     PRIMARY KEY (chat, position)
   );
   CREATE TABLE blobs (
     chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
     hash TEXT NOT NULL,
     bytes BLOB NOT NULL,
     PRIMARY KEY (chat, hash)
   );
   CREATE TABLE batches ( -- Trigger tests and evals, each time that they were started.
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     workspace TEXT NOT NULL,
     fingerprint TEXT NOT NULL,
     started_at REAL NOT NULL,
     owner INTEGER, -- The process that is running it.
     finished INTEGER NOT NULL DEFAULT 0,
     revision INTEGER NOT NULL DEFAULT 0,
     problem TEXT,
     summary TEXT NOT NULL,
     headline TEXT
   );
   CREATE TABLE batch_plans (batch INTEGER PRIMARY KEY REFERENCES batches ON DELETE CASCADE, plan TEXT NOT NULL);
   CREATE TABLE batch_runs (
     batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
     slot TEXT NOT NULL,
     settled INTEGER NOT NULL, -- Whether it counts as a run that is over.
     result TEXT NOT NULL,
     trace BLOB, -- Deflated JSON.
     PRIMARY KEY (batch, slot)
   );
   CREATE INDEX settled_runs ON batch_runs (batch) WHERE settled;
   CREATE TABLE batch_blobs (
     batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
     hash TEXT NOT NULL,
     bytes BLOB NOT NULL,
     PRIMARY KEY (batch, hash)
   );
   CREATE TABLE skill_versions (
     workspace TEXT NOT NULL,
     skill TEXT NOT NULL,
     version TEXT NOT NULL,
     tested_at REAL NOT NULL,
     content BLOB NOT NULL, -- Deflated JSON.
     PRIMARY KEY (workspace, skill, version)
   );
   CREATE TABLE settings (scope TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, name));`,
];

type Value = string | number | null | Uint8Array;

/** The SQLite file in the data folder. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #file: string;

  constructor(dataFolder: string) {
    this.#file = path.join(dataFolder, DATABASE_FILE);
    try {
      mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
      closeSync(openSync(this.#file, 'a', 0o600));
      this.#sqlite = new Sqlite(this.#file);
      this.#sqlite.exec('PRAGMA busy_timeout = 5000');
      this.#requireKnownVersion();
      // With these, a commit outlasts a crash of the process without waiting for the disk.
      this.#sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
      this.transaction(() => this.#migrate());
    } catch (error) {
      throw this.#explain(error);
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepare(sql).all(values) as Row[];
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#prepare(sql).get(values) as Row | undefined;
  }

  run(sql: string, ...values: Value[]): Sqlite.RunResult {
    try {
      return this.#prepare(sql).run(values);
    } catch (error) {
      // A statement that failed is not reset, and would hold its lock.
      this.#statements.delete(sql);
      throw this.#explain(error);
    }
  }

  transaction<Result>(work: () => Result): Result {
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #requireKnownVersion(): number {
    const version = this.all<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
    if (version <= MIGRATIONS.length) return version;
    throw new UserError(
      'conflict',
      `${this.#file} was written by a newer Skillyard, and was left as it is. Upgrade, or set SKILLYARD_HOME to another folder.`,
    );
  }

  #migrate(): void {
    const steps = MIGRATIONS.slice(this.#requireKnownVersion());
    if (steps.length > 0) this.#sqlite.exec(`${steps.join('\n')} PRAGMA user_version = ${MIGRATIONS.length}`);
  }

  #explain(error: unknown): Error {
    return isUserError(error)
      ? error
      : new UserError('unavailable', `Cannot write to ${this.#file}: ${messageOf(error)}`);
  }
}
