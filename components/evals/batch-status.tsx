import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice, Spinner } from '@/components/ui/states';
import { useSecondsLeft } from '@/components/ui/use-seconds-left';
import { describeModel } from '@/lib/evals/batch';
import type { BatchSummary } from '@/lib/evals/headline';
import { sum } from '@/lib/evals/statistics';
import { count, formatNumber } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { useBatchAction, useBatchList } from './evals-data';

/** One bar for all the batches that were started together. `running` is newest first. */
export function Progress({ running }: { running: readonly BatchSummary[] }): ReactNode {
  const { batches = [], queued = [], waiting } = useBatchList().data ?? {};
  const action = useBatchAction();
  const current = running.at(-1);
  if (!current) return null;
  const together = batches.filter((batch) =>
    running.some(
      ({ id, startedAt }) => id === batch.id || (batch.status === 'finished' && startedAt === batch.startedAt),
    ),
  );
  const [done, planned] = [sum(together.map((batch) => batch.done)), sum(together.map((batch) => batch.planned))];
  const total = `${current.kind === 'rewrite' ? 'at most ' : ''}${count(planned, 'run')}`;
  return (
    <div className="space-y-1.5 rounded-lg border px-3.5 pt-2 pb-3">
      <div className="flex items-center gap-2">
        <Spinner />
        <p className="min-w-0 flex-1 wrap-anywhere">
          {queued.includes(current.id)
            ? 'Waiting for the runs that were started before these.'
            : `${formatNumber(done)} of ${total}, with ${describeModel(current.model)}`}
        </p>
        <Button
          look="quiet"
          busy={action.isPending}
          onClick={() => action.mutate({ cancel: running.map(({ id }) => id) })}
        >
          Cancel
        </Button>
      </div>
      <div
        role="progressbar"
        aria-label="Runs"
        aria-valuenow={done}
        aria-valuemax={planned}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${(100 * done) / planned}%` }} />
      </div>
      {waiting && <Countdown {...waiting} />}
    </div>
  );
}

function Countdown({ until, reason }: { until: number; reason: string }): ReactNode {
  const seconds = useSecondsLeft(until);
  if (seconds === 0) return null;
  return (
    <p className="text-warn text-xs">
      {visible(reason)} <span role="timer">Trying again in {seconds} s.</span>
    </p>
  );
}

/** Offers to carry on with the batches that were stopped, or else to repeat the runs that broke off. */
export function Unfinished({ batches, error }: { batches: readonly BatchSummary[]; error?: string }): ReactNode {
  const action = useBatchAction();
  const stopped = batches.filter(({ status }) => status === 'stopped');
  const open = stopped.length > 0 ? stopped : batches.filter(({ headline }) => headline?.errors);
  if (open.length === 0) return null;
  const button = (
    <Button look="link" busy={action.isPending} onClick={() => action.mutate({ resume: open.map(({ id }) => id) })}>
      {stopped.length > 0 ? 'Resume' : 'Retry'}
    </Button>
  );
  if (stopped.length > 0) {
    const problem = stopped.find((batch) => batch.problem)?.problem;
    return (
      <Notice tone={problem ? 'bad' : 'warn'} role="status" action={button}>
        Stopped after {count(sum(batches.map(({ done }) => done)), 'run')}.{' '}
        {visible(problem ?? 'Resuming keeps them, and plays only the rest.')}
      </Notice>
    );
  }
  return (
    <Notice tone="bad" role="status" action={button}>
      {count(sum(open.map(({ headline }) => headline?.errors ?? 0)), 'run')} ended in an error, and an error never
      passes. {visible(error ?? '')}
    </Notice>
  );
}
