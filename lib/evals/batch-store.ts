import { deflateSync, inflateSync } from 'node:zlib';
import { isAnotherProcess } from '../sessions/chats';
import type { Database } from '../sessions/database';
import { digestOf } from '../sha256';
import { UserError } from '../user-error';
import { type Batch, type BatchState, type Plan, plannedRuns, type Result } from './batch';
import { type BatchSummary, headlineOf } from './headline';
import type { Trace } from './play';

interface Row {
  id: number;
  startedAt: number;
  owner: number | null;
  finished: number;
  problem: string | null;
}

const ROW = 'id, started_at AS startedAt, owner, finished, problem';

/** The batches of one workspace. Each result is stored as it comes, so that none is paid for twice. */
export class BatchStore {
  readonly #claimed = new Set<number>();

  constructor(
    private readonly database: Database,
    private readonly workspace: string,
  ) {}

  create(plan: Plan, fingerprint: string, startedAt: number): number {
    const { kind, skill, version, model } = plan;
    const questions = plan.kind === 'graded' ? [plan.cases, plan.judge, plan.forceLoad] : plan.queries;
    const { file, against } = plan.kind === 'graded' ? plan : {};
    const facts = { kind, skill, version, model, file, against, suite: digestOf([kind, skill, questions]) };
    return this.database.transaction(() => {
      const { lastInsertRowid } = this.database.run(
        'INSERT INTO batches (workspace, fingerprint, started_at, summary) VALUES (?, ?, ?, ?)',
        this.workspace,
        fingerprint,
        startedAt,
        JSON.stringify({ ...facts, planned: plannedRuns(plan) }),
      );
      this.database.run('INSERT INTO batch_plans VALUES (?, ?)', Number(lastInsertRowid), JSON.stringify(plan));
      return Number(lastInsertRowid);
    });
  }

  /** Newest first. */
  list(): BatchSummary[] {
    const rows = this.database.all<Row & { summary: string; headline: string | null; revision: number }>(
      `SELECT ${ROW}, summary, headline, revision FROM batches WHERE workspace = ? ORDER BY id DESC`,
      this.workspace,
    );
    return rows.map((row) => ({
      ...JSON.parse(row.summary),
      ...this.#stateOf(row),
      done: this.done(row.id),
      revision: row.revision,
      headline: row.headline ? JSON.parse(row.headline) : undefined,
    }));
  }

  read(id: number): Batch {
    const row = this.#row(id);
    const runs = this.database.all<{ slot: string; result: string }>(
      'SELECT slot, result FROM batch_runs WHERE batch = ?',
      id,
    );
    const results = Object.fromEntries(runs.map(({ slot, result }) => [slot, JSON.parse(result)]));
    return { ...this.#stateOf(row), plan: JSON.parse(row.plan), results };
  }

  /** How many of its runs are over. */
  done(id: number): number {
    const sql = 'SELECT count(*) AS done FROM batch_runs WHERE batch = ? AND settled';
    return this.database.get<{ done: number }>(sql, id)?.done ?? 0;
  }

  fingerprint(id: number): string {
    return this.#row(id).fingerprint;
  }

  /** The last batch that ran the same plan on the same files. */
  latest(fingerprint: string): BatchState | undefined {
    const row = this.database.get<Row>(
      `SELECT ${ROW} FROM batches WHERE workspace = ? AND fingerprint = ? ORDER BY id DESC`,
      this.workspace,
      fingerprint,
    );
    return row && this.#stateOf(row);
  }

  /** Marks the batch as this process's, so that a crash can be told from a batch that is still running. */
  claim(id: number): void {
    this.database.transaction(() => {
      if (this.#stateOf(this.#row(id)).status === 'running') throw new UserError('conflict', 'It is already running.');
      this.database.run(
        'UPDATE batches SET owner = ?, finished = 0, problem = NULL, headline = NULL WHERE id = ?',
        process.pid,
        id,
      );
    });
    this.#claimed.add(id);
  }

  release(id: number, finished: boolean, problem?: string): void {
    this.#claimed.delete(id);
    const headline = finished && headlineOf(this.read(id));
    this.database.run(
      'UPDATE batches SET owner = NULL, finished = ?, problem = ?, headline = ? WHERE id = ?',
      Number(finished),
      problem ?? null,
      headline ? JSON.stringify(headline) : null,
      id,
    );
  }

  /** Without a trace, the run keeps the one that it has. */
  save(id: number, slot: string, result: Result, trace?: Trace): void {
    const settled = 'outcome' in result || ('verdicts' in result && result.judging !== 'pending');
    const packed = trace && deflateSync(JSON.stringify({ ...trace, blobs: [...trace.blobs.keys()] }));
    this.database.transaction(() => {
      this.database.run(
        `INSERT INTO batch_runs VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET settled = ?3, result = ?4, trace = coalesce(?5, trace)`,
        id,
        slot,
        Number(settled),
        JSON.stringify(result),
        packed ?? null,
      );
      for (const [hash, bytes] of trace?.blobs ?? [])
        this.database.run('INSERT OR IGNORE INTO batch_blobs VALUES (?, ?, ?)', id, hash, Buffer.from(bytes));
      this.database.run('UPDATE batches SET revision = revision + 1 WHERE id = ?', id);
    });
  }

  forget(id: number, slot: string): void {
    this.database.run('DELETE FROM batch_runs WHERE batch = ? AND slot = ?', id, slot);
  }

  trace(id: number, slot: string): Trace {
    const packed = this.database.get<{ trace: Uint8Array | null }>(
      'SELECT trace FROM batch_runs JOIN batches ON id = batch WHERE workspace = ? AND batch = ? AND slot = ?',
      this.workspace,
      id,
      slot,
    )?.trace;
    if (!packed) throw new UserError('not_found', 'That run has no trace. It may have been deleted.');
    const { blobs, ...trace } = JSON.parse(inflateSync(packed).toString());
    const bytesOf = (hash: string): Uint8Array | undefined =>
      this.database.get<{ bytes: Uint8Array }>('SELECT bytes FROM batch_blobs WHERE batch = ? AND hash = ?', id, hash)
        ?.bytes;
    return { ...trace, blobs: new Map(blobs.map((hash: string) => [hash, bytesOf(hash)])) };
  }

  delete(id: number): void {
    if (this.#stateOf(this.#row(id)).status === 'running')
      throw new UserError('conflict', 'It is still running. Cancel it first.');
    this.database.run('DELETE FROM batches WHERE id = ?', id);
  }

  #row(id: number): Row & { plan: string; fingerprint: string } {
    const row = this.database.get<Row & { plan: string; fingerprint: string }>(
      `SELECT ${ROW}, plan, fingerprint FROM batches JOIN batch_plans ON batch = id WHERE workspace = ? AND id = ?`,
      this.workspace,
      id,
    );
    if (row) return row;
    throw new UserError('not_found', 'Those results are not here. They may have been deleted.');
  }

  #stateOf({ id, startedAt, owner, finished, problem }: Row): BatchState {
    const isRunning = this.#claimed.has(id) || isAnotherProcess(owner);
    const status = finished ? 'finished' : isRunning ? 'running' : 'stopped';
    return { id, startedAt, status, problem: problem ?? undefined };
  }
}
