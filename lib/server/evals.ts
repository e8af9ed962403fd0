import { once } from 'node:events';
import { strToU8, zipSync } from 'fflate';
import { isKind, type Plan } from '../evals/batch';
import { resultFiles } from '../evals/graded/result-files';
import { Lab } from '../evals/lab';
import { planGraded, planRewrite, planTriggers } from '../evals/plans';
import type { Rig } from '../evals/rig';
import type { Waiting } from '../evals/runner';
import { draftQueries } from '../evals/triggers/draft';
import type { TriggerQuery } from '../evals/triggers/trigger-set';
import type { ChatAddress } from '../sessions/chat-store';
import { digestOf } from '../sha256';
import { UserError } from '../user-error';
import type { App } from './app';
import type { BatchList, Start } from './evals-api';
import { Suites } from './evals-suites';
import type { Playground } from './playground';

/** Results can come hundreds a second, and each announcement makes every tab fetch them. */
const ANNOUNCE_MS = 200;
const TRACE_USER = 'evals';

/** The trigger tests and evals of one workspace. A batch belongs to the server, so a reload does not stop it. */
export class Evals {
  readonly lab: Lab;
  readonly suites: Suites;
  /** In the order in which they run. One at a time, so that the limit on runs at once holds for them all. */
  readonly #jobs = new Map<number, { abort: AbortController; ended: Promise<void> }>();
  #waiting: Waiting | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly app: App,
    private readonly playground: Playground,
  ) {
    this.lab = new Lab(playground.database, app.workspace.root);
    this.suites = new Suites(app, this.lab.versions);
  }

  list(): BatchList {
    return { batches: this.lab.batches.list(), queued: [...this.#jobs.keys()].slice(1), waiting: this.#waiting };
  }

  /** Starts all of the batches, or none. */
  async start(start: Start): Promise<number[]> {
    const rig = this.#rig();
    const plans = start.skills.flatMap((skill) => start.models.map((model) => this.#plan(rig, start, skill, model)));
    const checked = await Promise.all(
      plans.map(async (plan) => ({ plan, fingerprint: await this.lab.check(plan, rig) })),
    );
    const startedAt = Date.now();
    return checked.map(({ plan, fingerprint }) =>
      this.#enqueue(this.lab.open(plan, rig, fingerprint, startedAt), rig, start.parallel),
    );
  }

  async resume(id: number, parallel: number): Promise<void> {
    const rig = this.#rig();
    this.lab.reopen(id, await this.lab.check(this.lab.batches.read(id).plan, rig));
    this.#enqueue(id, rig, parallel);
  }

  async cancel(ids: number[]): Promise<void> {
    const jobs = ids.flatMap((id) => this.#jobs.get(id) ?? []);
    for (const { abort } of jobs) abort.abort();
    await Promise.all(jobs.map(({ ended }) => ended));
    if (this.lab.batches.list().some(({ id, status }) => status === 'running' && ids.includes(id)))
      throw new UserError('conflict', 'Another Skillyard on this data folder is running it. Stop it there.');
  }

  delete(id: number): void {
    this.lab.batches.delete(id);
    this.#announce();
  }

  async draft(skill: string, signal: AbortSignal): Promise<TriggerQuery[]> {
    const { queries } = this.suites.view(skill).triggerSet;
    return draftQueries(this.#rig(), skill, queries, await this.playground.model(), { signal, onProgress: () => {} });
  }

  /** A run becomes a chat only when someone looks at it, and is the same chat the next time. */
  openRun(id: number, slot: string): ChatAddress {
    const { initialState, entries, blobs } = this.lab.batches.trace(id, slot);
    const address = { userId: TRACE_USER, id: digestOf([id, slot, entries[0]?.event]).slice(0, 16) };
    const { chats } = this.app;
    if (chats.store.find(address)) return address;
    chats.store.create(address, initialState, entries);
    const { key, title } = chats.row(address);
    const stored = chats.store.blobs(key);
    for (const bytes of blobs.values()) stored.put(bytes);
    this.app.chatDesk.rename(
      address,
      `${this.lab.batches.read(id).plan.kind === 'graded' ? 'Eval' : 'Trigger test'}: ${title}`,
    );
    return address;
  }

  /** What `skillyard eval --out` writes, as a zip. */
  archive(id: number): Uint8Array {
    const batch = this.lab.batches.read(id);
    if (!isKind(batch, 'graded')) throw new UserError('invalid', 'Only evals have result files.');
    const files = [...resultFiles(batch, (slot) => this.lab.batches.trace(id, slot))];
    const entries = files.map(([path, content]) => [path, typeof content === 'string' ? strToU8(content) : content]);
    return zipSync(Object.fromEntries(entries));
  }

  async close(): Promise<void> {
    await this.cancel([...this.#jobs.keys()]);
    clearTimeout(this.#timer);
  }

  #rig(): Rig {
    const { maxModelCalls } = this.playground.options;
    const [workspace, agent] = [this.app.workspace.current(), this.app.agent()];
    return {
      workspace,
      agent,
      state: workspace.config.state,
      host: this.app.access.host,
      maxModelCalls,
      credentials: this.playground.credentials,
    };
  }

  #plan(
    rig: Rig,
    { kind, runs, file, models, judge = models[0], against, forceLoad }: Start,
    skill: string,
    model: string,
  ): Plan {
    const { triggerSet, graded } = this.suites.view(skill);
    const order = { skill, model, runs };
    if (kind !== 'graded') {
      if (triggerSet.queries.length === 0)
        throw new UserError('invalid', triggerSet.problem ?? `${skill} has no prompts yet.`);
      return (kind === 'rewrite' ? planRewrite : planTriggers)(rig, order, triggerSet.queries);
    }
    const suite = graded.find((each) => file === undefined || each.file === file);
    if (!suite?.cases.length) throw new UserError('invalid', suite?.problem ?? `${file ?? skill} has no cases.`);
    return planGraded(rig, { ...order, judge, against, forceLoad }, suite);
  }

  #enqueue(id: number, rig: Rig, parallel: number): number {
    const abort = new AbortController();
    const ahead = Promise.all([...this.#jobs.values()].map(({ ended }) => ended));
    const onNews = (waiting?: Waiting): void => {
      if (waiting && waiting.until > (this.#waiting?.until ?? 0)) this.#waiting = waiting;
      this.#announce();
    };
    const ended = Promise.race([ahead, once(abort.signal, 'abort')])
      .then(() => this.lab.run(id, rig, { parallel, signal: abort.signal, onNews }))
      // Only a database that cannot be written gets here, and then there is nowhere to store the reason.
      .catch(console.error)
      .then(() => {
        if (this.#jobs.keys().next().value === id) this.#waiting = undefined;
        this.#jobs.delete(id);
        this.#announce();
      });
    this.#jobs.set(id, { abort, ended });
    this.#announce();
    return id;
  }

  #announce(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.app.news.announce({ type: 'evals' });
    }, ANNOUNCE_MS);
  }
}
