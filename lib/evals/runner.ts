import { setMaxListeners } from 'node:events';
import pMap from 'p-map';
import { maskedModel } from '../agent/masked';
import type { Model } from '../models/model';
import { openModel } from '../models/open-model';
import type { Progress } from '../trace/progress';
import { type Batch, type Plan, type ResultOf, slotOf, upTo } from './batch';
import type { BatchStore } from './batch-store';
import { patientModel } from './patient-model';
import type { Trace } from './play';
import type { Rig } from './rig';

export interface Waiting {
  /** Milliseconds since the epoch. */
  until: number;
  reason: string;
}

export interface RunOptions {
  parallel: number;
  signal: AbortSignal;
  /** After each result that was stored, and when a call starts to wait. */
  onNews?(waiting?: Waiting): void;
}

interface Place {
  slot: string;
  arm: number;
  item: number;
}

/** What every kind of batch needs while it runs: its models, a limit on runs at once, and a place for results. */
export class Runner<P extends Plan> {
  readonly signal: AbortSignal;
  readonly #failure = new AbortController();
  readonly #models = new Map<string, Promise<Model>>();

  constructor(
    readonly batch: Batch<P>,
    readonly rig: Rig,
    private readonly store: BatchStore,
    private readonly options: RunOptions,
  ) {
    this.signal = AbortSignal.any([options.signal, this.#failure.signal]);
    setMaxListeners(0, this.signal);
  }

  /** Masked here too, since a judge and a rewriter are asked outside any turn. */
  async model(id: string): Promise<Model> {
    const model = this.#models.get(id) ?? openModel(id, this.rig.credentials).then(patientModel);
    this.#models.set(id, model);
    return maskedModel(await model, this.rig.host.mask?.());
  }

  readonly onProgress = (progress: Progress): void => {
    if (progress.type === 'waiting') this.options.onNews?.({ until: progress.until, reason: progress.reason });
  };

  /** Goes through all prompts before it repeats any, so that a batch cut short has touched each. */
  async forEachRun(arms: number[], items: number, work: (place: Place) => Promise<void>): Promise<void> {
    const places = upTo(this.batch.plan.runs).flatMap((run) =>
      upTo(items).flatMap((item) => arms.map((arm) => ({ slot: slotOf(arm, item, run), arm, item }))),
    );
    const attempt = async (place: Place): Promise<void> => {
      // The simulator never waits, and would otherwise keep a server from answering and Ctrl+C from being heard.
      await new Promise(setImmediate);
      if (!this.signal.aborted) await work(place).catch((error: unknown) => this.#failure.abort(error));
    };
    await pMap(places, attempt, { concurrency: this.options.parallel });
    this.signal.throwIfAborted();
  }

  save(slot: string, result: ResultOf<P>, trace?: Trace): void {
    this.store.save(this.batch.id, slot, result, trace);
    this.batch.results[slot] = result;
    this.options.onNews?.();
  }

  trace(slot: string): Trace {
    return this.store.trace(this.batch.id, slot);
  }
}
