import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { memoryBlobs } from '../agent/memory-blobs';
import { requireHead, requireRequest } from '../agent/stored-run';
import { acceptInto } from '../evals/goldens/accept';
import { type Coverage, coverageOf } from '../evals/goldens/coverage';
import { dependenciesIn } from '../evals/goldens/dependencies';
import { type Replay, replay } from '../evals/goldens/replay';
import { brokenResult } from '../evals/goldens/result';
import { type Stage, stageOf } from '../evals/goldens/stage';
import { Settings } from '../sessions/settings';
import type { Recording } from '../trace/recording';
import type { ModelRequest, RequestHead } from '../trace/request';
import { messageOf, UserError } from '../user-error';
import type { Transaction } from '../workspace/edit/transaction';
import type { App } from './app';
import type { Playground } from './playground';
import { type KeptReplay, replayViewOf } from './replay-view';
import { deleteTest, freeTestFile, renameTest, writeTest } from './test-files';
import { type ListedTest, testLister } from './test-list';
import type { Acceptance, ReplayView, TestsView } from './tests-api';

/** A test with the files as they are now. A change to either makes a new one. */
interface Standing {
  test: ListedTest;
  dependencies: string;
  abort: AbortController;
  running?: boolean;
  replay?: KeptReplay;
}

const NEWS_MS = 40;

/** A workspace's golden traces, and how each stands. Saving a file replays those that depend on it. */
export class Tests {
  readonly #list: () => ListedTest[];
  readonly #settings: Settings<{ replayOnSave: boolean }>;
  /** Replays that a tab may still be showing, though no test has them as its latest. */
  readonly #shown = new LRUCache<string, KeptReplay>({ max: 16 });
  readonly #closing = new AbortController();
  #standings = new Map<string, Standing>();
  #imports = 0;
  #news: NodeJS.Timeout | undefined;

  constructor(
    private readonly app: App,
    private readonly playground: Playground,
  ) {
    this.#list = testLister(app.workspace.root);
    this.#settings = new Settings(playground.database, app.workspace.root);
  }

  view(): TestsView {
    this.refresh();
    const standings = [...this.#standings.values()];
    return {
      tests: standings.map(({ test: { id, file }, running = false, replay }) => {
        const { status, durationMs } = replay?.result ?? {};
        return { id, file, running, status, durationMs };
      }),
      replayOnSave: this.#replaysOnSave,
    };
  }

  /** Apart from the view, which every page fetches after every save: this can name thousands of files. */
  coverage(): Coverage {
    this.refresh();
    return coverageOf(
      this.app.workspace.current(),
      [...this.#standings.values()].flatMap(({ test }) => test.steps),
    );
  }

  setReplayOnSave(replayOnSave: boolean): void {
    this.#settings.write({ replayOnSave });
    this.#announce();
  }

  /** Looks at the files again. A test that is new is never replayed unasked. */
  refresh(): void {
    const dependenciesOf = dependenciesIn(this.app.workspace.current());
    const earlier = this.#standings;
    const affected: Standing[] = [];
    this.#standings = new Map(
      this.#list().map((test) => {
        const [old, dependencies] = [earlier.get(test.id), dependenciesOf(test.steps)];
        if (old?.test === test && old.dependencies === dependencies) return [test.id, old];
        const standing: Standing = { test, dependencies, abort: new AbortController() };
        if (old) affected.push(standing);
        if (test.problem) standing.replay = broken(test.problem);
        return [test.id, standing];
      }),
    );
    const outdated = [...earlier].filter(([id, old]) => this.#standings.get(id) !== old);
    for (const [, { abort }] of outdated) abort.abort();
    if (outdated.length > 0 || earlier.size !== this.#standings.size) this.#announce();
    if (affected.length > 0 && this.#imports === 0 && this.#replaysOnSave) void this.#run(affected);
  }

  /** The tests that this work affects are only marked as not run: what it writes is a stranger's code. */
  async withoutReplay<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#imports++;
    try {
      return await work().finally(() => this.refresh());
    } finally {
      this.#imports--;
    }
  }

  /** Resolves when they are done. Without ids, all are replayed. */
  run(ids?: string[]): Promise<void> {
    this.refresh();
    return this.#run(ids?.map((id) => this.#find(id)) ?? [...this.#standings.values()]);
  }

  test(id: string): ListedTest {
    this.refresh();
    return this.#find(id).test;
  }

  /** Null while it has not been replayed. */
  latestReplay(id: string): ReplayView | null {
    this.refresh();
    const { replay, test } = this.#find(id);
    return replay ? this.#viewOf(replay, test) : null;
  }

  /** Replays a run that is not a test. */
  async replayOnce(recording: Recording, stage: Stage): Promise<ReplayView> {
    return this.#viewOf(await this.#replay(recording, stage, this.#closing.signal));
  }

  keptReplay(id: string): Replay {
    const kept = this.#shown.get(id);
    if (kept) return kept;
    throw new UserError('not_found', 'This replay is no longer kept. Run the test again.');
  }

  pastRequest(replayId: string, index: number): ModelRequest {
    return requireRequest(this.keptReplay(replayId), index);
  }

  requestHead(replayId: string, hash: string): RequestHead {
    return requireHead(this.keptReplay(replayId), hash);
  }

  async accept(id: string, { replayId, cause, alsoIn }: Acceptance): Promise<void> {
    this.refresh();
    const outdated = new UserError('conflict', 'The files have changed since this replay. Look at the new one first.');
    if (this.#find(id).replay?.id !== replayId) throw outdated;
    const ids = [...new Set([id, ...alsoIn])];
    const writes = ids.map((each) => {
      const { test, replay } = this.#find(each);
      const differences = replay?.result.differences.filter((difference) => difference.cause === cause) ?? [];
      if (!replay || !test.recording || differences.length === 0) throw outdated;
      return { file: test.file, text: acceptInto(test.text, test.recording, replay.entries, differences) };
    });
    await this.#change((transaction) => {
      for (const { file, text } of writes) writeTest(transaction, file, text);
    });
    await this.run(ids);
  }

  /** Writes a trace as a new test, or over the one in `file`. Starts its replay, and returns its id. */
  async save(text: string, title: string, file?: string): Promise<string> {
    const id = await this.#change((transaction) => {
      const name =
        file ?? this.#list().find((test) => test.text === text)?.file ?? freeTestFile(transaction.root, title);
      writeTest(transaction, name, text);
      return name;
    });
    if (this.#replaysOnSave) void this.#run([this.#find(id)]);
    return id;
  }

  /** Returns its new id. */
  async rename(id: string, name: string): Promise<string> {
    const { file } = this.test(id);
    return (await this.#change((transaction) => renameTest(transaction, file, name))) + id.slice(file.length);
  }

  delete(id: string): Promise<void> {
    const { file } = this.test(id);
    return this.#change((transaction) => deleteTest(transaction, file));
  }

  close(): void {
    this.#closing.abort();
    clearTimeout(this.#news);
  }

  /** Without a sandbox a script has the network and the person's files, so it runs only when they ask. */
  get #replaysOnSave(): boolean {
    return this.playground.options.isSandboxed && (this.#settings.read().replayOnSave ?? true);
  }

  #find(id: string): Standing {
    const standing = this.#standings.get(id);
    if (standing) return standing;
    throw new UserError('not_found', `There is no test ${id}.`);
  }

  async #run(standings: Standing[]): Promise<void> {
    const idle = standings.filter(({ running, test }) => !running && test.recording);
    const stage = stageOf(this.app.workspace.current());
    for (const standing of idle) standing.running = true;
    this.#announce();
    const runOne = async (standing: Standing): Promise<void> => {
      const signal = AbortSignal.any([standing.abort.signal, this.#closing.signal]);
      if (standing.test.recording && !signal.aborted)
        standing.replay = await this.#replay(standing.test.recording, stage, signal);
      standing.running = false;
      this.#announce();
    };
    await pMap(idle, runOne, { concurrency: availableParallelism() });
  }

  #replay(recording: Recording, stage: Stage, signal: AbortSignal): Promise<KeptReplay> {
    return replay(recording, stage, { host: { ...this.app.access.offlineHost, install: undefined }, signal }).then(
      (done) => ({ ...done, id: randomUUID() }),
      (error: unknown) => broken(messageOf(error)),
    );
  }

  async #change<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    const files = await this.app.files();
    return this.withoutReplay(async () => files.transact(work));
  }

  #viewOf(kept: KeptReplay, test?: ListedTest): ReplayView {
    this.#shown.set(kept.id, kept);
    return replayViewOf(kept, this.app.workspace.current(), test, test && [...this.#standings.values()]);
  }

  #announce(): void {
    this.#news ??= setTimeout(() => {
      this.#news = undefined;
      this.app.news.announce({ type: 'tests' });
    }, NEWS_MS).unref();
  }
}

function broken(problem: string): KeptReplay {
  return { id: randomUUID(), result: brokenResult(problem), entries: [], initialState: {}, blobs: memoryBlobs() };
}
