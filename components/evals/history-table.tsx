import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { select } from '@/components/data/selection';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { describeModel } from '@/lib/evals/batch';
import { describeCounts } from '@/lib/evals/graded/report';
import { type BatchSummary, type Change, changeOf, describeChange } from '@/lib/evals/headline';
import { count } from '@/lib/trace/format';
import { useBatchAction } from './evals-data';
import { Block, Table, useFirst } from './parts';
import { formatWhen } from './use-history';

export function ChangeBadge({ change }: { change: Change | undefined }): ReactNode {
  if (!change) return null;
  const { direction } = change;
  return (
    <Badge
      tone={direction === 'better' ? 'good' : direction === 'worse' ? 'bad' : 'muted'}
      title={describeChange(change)}
      className="gap-0.5"
    >
      {direction === 'better' && <ArrowUp size={11} />}
      {direction === 'worse' && <ArrowDown size={11} />}
      {direction}
    </Badge>
  );
}

/** Says which model some figures are from and when, and how they compare with the last ones. */
export function Source({
  batch,
  history,
  isStale,
}: {
  batch: BatchSummary;
  history: BatchSummary[];
  isStale: boolean;
}): ReactNode {
  const change = changeOf(batch, history);
  return (
    <>
      From {describeModel(batch.model)}, {formatWhen(batch.startedAt)}.{' '}
      {change && (
        <span className={{ better: 'text-good', worse: 'text-bad', same: '' }[change.direction]}>
          {describeChange(change)}{' '}
        </span>
      )}
      {isStale && <span className="text-warn">The skill or its tests have been edited since.</span>}
    </>
  );
}

export function HistoryTable({
  history,
  shown,
}: {
  history: BatchSummary[];
  shown: BatchSummary | undefined;
}): ReactNode {
  const [rows, more] = useFirst(history, 6);
  const [doomed, setDoomed] = useState<BatchSummary>();
  const action = useBatchAction();
  if (history.length === 0) return null;
  const close = (): void => setDoomed(undefined);
  const show = ({ id }: BatchSummary, row: Element): void => {
    select({ batch: String(id) });
    row.closest('[aria-label="Tests and results"]')?.scrollTo({ top: 0 });
  };
  return (
    <Block title="History" hint="Better or worse is against the last run of the same tests with the same model.">
      <Table
        label="Earlier results"
        head={[
          'When',
          'Result',
          'Model',
          'Version',
          <span key="actions" className="sr-only">
            Actions
          </span>,
        ]}
      >
        {rows.map((batch) => (
          <tr key={batch.id} aria-current={batch.id === shown?.id} className="aria-[current=true]:bg-selected">
            <th scope="row">
              <Button look="link" className="-ml-1.5" onClick={({ currentTarget }) => show(batch, currentTarget)}>
                {formatWhen(batch.startedAt)}
              </Button>
            </th>
            <td>
              <span className="flex min-w-36 flex-wrap items-center gap-x-2">
                {describeResult(batch)} <ChangeBadge change={changeOf(batch, history)} />
              </span>
            </td>
            <td className="min-w-40">{describeModel(batch.model)}</td>
            <td className="font-mono text-muted text-xs">{batch.version.slice(0, 7)}</td>
            <td className="w-0 py-0!">
              {batch.status !== 'running' && (
                <IconButton
                  icon={Trash2}
                  label="Delete these results"
                  className="align-middle"
                  onClick={() => setDoomed(batch)}
                />
              )}
            </td>
          </tr>
        ))}
      </Table>
      {more}
      {doomed && (
        <Dialog
          title="Delete these results?"
          description={`${count(doomed.done, 'run')} from ${formatWhen(doomed.startedAt)}, with their traces. This cannot be undone.`}
          onClose={close}
        >
          <DialogActions>
            <Button onClick={close}>Cancel</Button>
            <Button look="danger" onClick={() => action.mutate({ delete: doomed.id }, { onSettled: close })}>
              Delete
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Block>
  );
}

export function describeResult({ kind, status, headline, done }: BatchSummary): string {
  const { triggers, arms, errors } = headline ?? {};
  const broken = errors ? `, ${count(errors, 'error')}` : '';
  if (triggers) return `${triggers.passed} of ${count(triggers.prompts, 'prompt')} passed${broken}`;
  if (arms) return `Checks: ${describeCounts(arms[0])}${broken}`;
  const state = {
    running: done > 0 ? 'Running' : 'Waiting',
    stopped: `Stopped after ${count(done, 'run')}`,
    finished: '',
  }[status];
  return kind === 'rewrite' ? ['Rewrites of the description', state].filter(Boolean).join('. ') : state;
}
