import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { Dialog } from '@/components/ui/dialog';
import type { Batch, TriggerPlan } from '@/lib/evals/batch';
import { type ConfusionCell, confusionOf, ERROR } from '@/lib/evals/triggers/confusion';
import { count, oneLine } from '@/lib/trace/format';
import { useOpenRun } from './evals-data';
import { Block, Table, useFirst } from './parts';

const TONES = { right: 'text-good', wrong: 'text-bad', error: 'text-warn' };

export function ConfusionMatrix({ batches }: { batches: Batch<TriggerPlan>[] }): ReactNode {
  const [listed, setListed] = useState<{ title: string; runs: ConfusionCell['runs'] }>();
  const openRun = useOpenRun();
  const { columns, rows } = confusionOf(batches);
  if (rows.length === 0) return null;
  return (
    <Block
      title="Which skill won"
      hint="Runs, by what the prompt was meant for and what was loaded. Each cell opens its traces."
    >
      <Table
        label="Confusion matrix"
        head={[
          'Meant for',
          ...columns.map((name) => (
            <span key={name} className="block text-center">
              {name}
            </span>
          )),
        ]}
      >
        {rows.map(({ skill, should, cells }) => {
          const meant = should ? skill : `anything but ${skill}`;
          return (
            <tr key={meant}>
              <th scope="row" className={clsx('sticky left-0 bg-page @2xl:whitespace-nowrap', !should && 'text-muted')}>
                {meant}
              </th>
              {cells.map(({ runs, isRight }, column) => {
                const title = `Meant for ${meant}, got ${columns[column]}`;
                const [only, second] = runs;
                const verdict = columns[column] === ERROR ? 'error' : isRight ? 'right' : 'wrong';
                return (
                  <td key={columns[column]} className="min-w-16 p-0.5!">
                    {only && (
                      <button
                        type="button"
                        aria-label={`${title}: ${count(runs.length, 'run')}, ${verdict}`}
                        onClick={() => (second ? setListed({ title, runs }) : openRun(only))}
                        className={clsx(
                          'h-7 w-full rounded-md bg-current/11 font-semibold hover:underline',
                          TONES[verdict],
                        )}
                      >
                        {runs.length}
                        {verdict === 'wrong' && <span className="font-normal text-2xs"> wrong</span>}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          );
        })}
      </Table>
      {listed && <RunsDialog {...listed} onOpen={openRun} onClose={() => setListed(undefined)} />}
    </Block>
  );
}

interface RunsDialogProps {
  title: string;
  runs: ConfusionCell['runs'];
  onOpen: (run: ConfusionCell['runs'][number]) => void;
  onClose: () => void;
}

function RunsDialog({ title, runs, onOpen, onClose }: RunsDialogProps): ReactNode {
  const [shown, more] = useFirst(runs, 50);
  return (
    <Dialog title={title} description={`${count(runs.length, 'run')}. Pick one to open its trace.`} onClose={onClose}>
      <ul className="-mx-2">
        {shown.map((run) => (
          <li key={`${run.batch} ${run.slot}`}>
            <button
              type="button"
              onClick={() => onOpen(run)}
              className="flex w-full gap-3 rounded-md px-2 py-1.5 text-left hover:bg-hover"
            >
              <span className="min-w-0 flex-1 wrap-anywhere">{oneLine(run.query)}</span>
              <span className="shrink-0 text-muted">run {run.number}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  );
}
