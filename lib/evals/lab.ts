import { openModel } from '../models/open-model';
import type { Database } from '../sessions/database';
import { formatNumber } from '../trace/format';
import { messageOf, UserError } from '../user-error';
import { type Batch, isKind, MAX_BATCH_RUNS, type Plan, plannedRuns } from './batch';
import { BatchStore } from './batch-store';
import { fingerprintOf } from './fingerprint';
import { runGraded } from './graded/run-graded';
import { type Rig, skillUnderTest } from './rig';
import { Runner, type RunOptions } from './runner';
import { runRewrite } from './triggers/rewrite';
import { runTriggers } from './triggers/run-triggers';
import { VersionStore } from './version-store';

/** Starts, resumes and keeps the batches of one workspace, for the server and the command line alike. */
export class Lab {
  readonly batches: BatchStore;
  readonly versions: VersionStore;

  constructor(database: Database, workspace: string) {
    this.batches = new BatchStore(database, workspace);
    this.versions = new VersionStore(database, workspace);
  }

  /** Throws if the plan could not run, before anything is stored or paid for. Returns its fingerprint. */
  async check(plan: Plan, rig: Rig): Promise<string> {
    if (plannedRuns(plan) > MAX_BATCH_RUNS) {
      const [asked, most] = [plannedRuns(plan), MAX_BATCH_RUNS].map(formatNumber);
      throw new UserError('too_large', `That makes ${asked} runs, and the limit is ${most}. Use fewer, or shards.`);
    }
    await openModel(plan.model.id, rig.credentials);
    if (plan.kind === 'graded') await openModel(plan.judge.id, rig.credentials);
    if (plan.kind === 'graded' && plan.against) this.versions.read(plan.skill, plan.against);
    return fingerprintOf(plan, rig);
  }

  /** The batch counts as running from here, so `run` must follow. */
  open(plan: Plan, rig: Rig, fingerprint: string, startedAt = Date.now()): number {
    this.versions.keep(skillUnderTest(rig, plan.skill));
    const id = this.batches.create(plan, fingerprint, startedAt);
    this.batches.claim(id);
    return id;
  }

  /** As `open`, for a batch that has results. They stay, except for errors. */
  reopen(id: number, fingerprint: string): void {
    if (fingerprint !== this.batches.fingerprint(id)) {
      throw new UserError(
        'conflict',
        'The skills or the settings have changed since these runs, so new ones would not compare. Start again.',
      );
    }
    this.batches.claim(id);
    for (const [slot, result] of Object.entries(this.batches.read(id).results))
      if ('error' in result) this.batches.forget(id, slot);
  }

  /** Plays the runs that have no result yet. What keeps it from finishing becomes the batch's `problem`. */
  async run(id: number, rig: Rig, options: RunOptions): Promise<Batch> {
    const batch = this.batches.read(id);
    const runnerOf = <P extends Plan>(each: Batch<P>): Runner<P> => new Runner(each, rig, this.batches, options);
    try {
      if (isKind(batch, 'triggers')) await runTriggers(runnerOf(batch));
      else if (isKind(batch, 'rewrite')) await runRewrite(runnerOf(batch));
      else if (isKind(batch, 'graded')) {
        const { skill, against } = batch.plan;
        await runGraded(runnerOf(batch), against ? this.versions.read(skill, against) : undefined);
      }
      this.batches.release(id, true);
    } catch (error) {
      this.batches.release(id, false, options.signal.aborted ? undefined : messageOf(error));
    }
    return this.batches.read(id);
  }
}
