import { type Batch, describeModel, type Plan, plannedRuns } from '@/lib/evals/batch';
import { describeEstimate, type Estimate } from '@/lib/evals/estimate';
import { changeOf, describeChange } from '@/lib/evals/headline';
import { Lab } from '@/lib/evals/lab';
import type { Rig } from '@/lib/evals/rig';
import type { Waiting } from '@/lib/evals/runner';
import { sum } from '@/lib/evals/statistics';
import { KeyStore } from '@/lib/models/key-store';
import { defaultModelId } from '@/lib/models/open-model';
import { findDataFolder } from '@/lib/server/data-folder';
import { Database } from '@/lib/sessions/database';
import { count, formatDuration } from '@/lib/trace/format';
import { UserError } from '@/lib/user-error';
import { agentOf } from '@/lib/workspace/agent-of';
import type { Workspace } from '@/lib/workspace/workspace';
import { accessOf } from '../access';
import { checkJunitPath } from '../junit';
import { scriptHostOf } from '../script-host';
import { note, paint, printWarning, showProgress } from '../terminal';
import type { BatchOptions } from './eval-options';

const LOGGED_PROGRESS_MS = 10_000;

export interface EvalSession {
  lab: Lab;
  rig: Rig;
  /** `--model`, then those of `--compare`. */
  models: string[];
  /** Says what the plans will cost, then runs them in turn. Undefined for a dry run. */
  run<P extends Plan>(plans: P[], estimates: Estimate[]): Promise<Batch<P>[] | undefined>;
  /** Whether it did better or worse than the last time. */
  changeOf(batch: Batch): string | undefined;
}

/** Opens what `triggers` and `eval` run on, and closes it after `work`. */
export async function withSession(
  workspace: Workspace,
  options: BatchOptions,
  work: (session: EvalSession) => Promise<void>,
): Promise<void> {
  checkJunitPath(options.junit);
  const agent = agentOf(workspace);
  const dataFolder = findDataFolder(process.env);
  const keys = new KeyStore(dataFolder, process.env);
  const database = new Database(dataFolder);
  const host = scriptHostOf(options, [dataFolder, workspace.root]);
  const access = accessOf(host, workspace.root, options);
  const credentials: Rig['credentials'] = (provider) => keys.credentials(provider);
  const rig = {
    workspace,
    agent,
    state: workspace.config.state,
    host: access.host,
    maxModelCalls: options.maxModelCalls,
    credentials,
  };
  const lab = new Lab(database, workspace.root);
  try {
    await work({
      lab,
      rig,
      models: [...new Set([options.model ?? defaultModelId(credentials), ...(options.compare ?? [])])],
      run: (plans, estimates) => runPlans(lab, rig, plans, estimates, options),
      changeOf({ id }) {
        const history = lab.batches.list();
        const summary = history.find((each) => each.id === id);
        const change = summary && changeOf(summary, history);
        return change && describeChange(change);
      },
    });
  } finally {
    await Promise.all([access.close(), host.close()]);
    database.close();
  }
}

async function runPlans<P extends Plan>(
  lab: Lab,
  rig: Rig,
  plans: P[],
  estimates: Estimate[],
  options: BatchOptions,
): Promise<Batch<P>[] | undefined> {
  const checked = await Promise.all(plans.map(async (plan) => ({ plan, fingerprint: await lab.check(plan, rig) })));
  const models = new Set(plans.map(({ model }) => describeModel(model)));
  const most = plans[0]?.kind === 'rewrite' ? 'Up to ' : '';
  const cost = `${most}${describeEstimate(estimates)}, with ${[...models].join(' and ')}.`;
  if (options.dryRun) {
    const total = (key: keyof Estimate): number => sum(estimates.map((each) => each[key]));
    const figures = { runs: total('runs'), calls: total('calls') };
    return void console.log(options.json ? JSON.stringify(figures) : paint('reset', cost));
  }
  note(cost);

  const abort = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => abort.abort());
  const batches: Batch<P>[] = [];
  const opened = openBatches(lab, rig, checked, options);
  const doneInAll = (): string => count(sum(opened.map(({ id }) => lab.batches.done(id))), 'run');
  if (opened.some(({ isResumed }) => isResumed))
    note(`Resuming, with ${doneInAll()} kept from last time. --fresh starts over.`);
  for (const { id, plan } of opened) {
    const done = (): number => lab.batches.done(id);
    const onNews = progressPrinter(() => `${plan.skill}: ${done()} of ${count(plannedRuns(plan), 'run')}`);
    const batch = await lab.run(id, rig, { parallel: options.jobs, signal: abort.signal, onNews });
    showProgress('');
    if (batch.status !== 'finished') {
      const kept = `Kept so far: ${doneInAll()}. Give the same command again to resume.`;
      throw new UserError('unavailable', `${batch.problem ?? 'Stopped.'} ${kept}`);
    }
    batches.push(batch as Batch<P>);
  }
  return batches;
}

/** All are stored before the first runs, so that a command that was stopped keeps the batches that it had finished. */
function openBatches<P extends Plan>(
  lab: Lab,
  rig: Rig,
  checked: { plan: P; fingerprint: string }[],
  { fresh, retryErrors }: BatchOptions,
): { id: number; plan: P; isResumed: boolean }[] {
  const earlier = checked.map(({ fingerprint }) => (fresh ? undefined : lab.batches.latest(fingerprint)));
  const stoppedStarts = earlier.flatMap((last) => (last?.status === 'stopped' ? last.startedAt : []));
  const startedAt = Date.now();
  return checked.map(({ plan, fingerprint }, at) => {
    const last = earlier[at];
    if (!last || last.status === 'running' || !(retryErrors || stoppedStarts.includes(last.startedAt)))
      return { id: lab.open(plan, rig, fingerprint, startedAt), plan, isResumed: false };
    lab.reopen(last.id, fingerprint);
    return { id: last.id, plan, isResumed: true };
  });
}

/** A line that rewrites itself in a terminal, and a line now and then in a log. */
function progressPrinter(describe: () => string): (waiting?: Waiting) => void {
  let [loggedAt, warnedUntil] = [Date.now(), 0];
  return (waiting) => {
    if (waiting && Date.now() > warnedUntil) {
      warnedUntil = waiting.until;
      showProgress('');
      printWarning(`${waiting.reason} Trying again in ${formatDuration(waiting.until - Date.now())}.`);
    }
    if (process.stderr.isTTY) {
      showProgress(paint('dim', describe(), process.stderr));
    } else if (Date.now() - loggedAt > LOGGED_PROGRESS_MS) {
      loggedAt = Date.now();
      note(describe());
    }
  };
}
