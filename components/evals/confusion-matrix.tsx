import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { Dialog } from '@/components/ui/dialog';
import type { Batch, TriggerPlan } from '@/lib/evals/batch';
import { type ConfusionCell, confusionOf, ERROR, WIDEST_GRID } from '@/lib/evals/triggers/confusion';
import { count, oneLine } from '@/lib/trace/format';
import { useOpenRun } from './evals-data';
import { Block, Table, useFirst } from './parts';

const TONES = { right: 'text-good', wrong: 'text-bad', error: 'text-warn' };

export function ConfusionMatrix({ batches }: { batches: Batch<TriggerPlan>[] }): ReactNode {
  const [listed, setListed] = useState<{ title: string; runs: ConfusionCell['runs'] }>();
  const openRun = useOpenRun();
  const { columns, rows } = confusionOf(batches);
  if (rows.length === 0) return null;
  const isGrid = columns.length <= WIDEST_GRID;

  function buttonOf(meant: string, got: string | undefined, { runs, isRight }: ConfusionCell): ReactNode {
    const [first, second] = runs;
    if (!first) return null;
    const title = `Meant for ${meant}, got ${got}`;
    const verdict = got === ERROR ? 'error' : isRight ? 'right' : 'wrong';
    return (
      <button
        key={got}
        type="button"
        aria-label={`${title}: ${count(runs.length, 'run')}, ${verdict}`}
        onClick={() => (second ? setListed({ title, runs }) : openRun(first))}
        className={clsx(
          'h-7 whitespace-nowrap rounded-md bg-current/11 px-2 hover:underline',
          isGrid && 'w-full',
          TONES[verdict],
        )}
      >
        {!isGrid && `${got} `}
        <strong className="font-semibold">{runs.length}</strong>
        {verdict === 'wrong' && <span className="text-2xs"> wrong</span>}
      </button>
    );
  }

  const head = columns.map((name) => (
    <span key={name} className="block text-center">
      {name}
    </span>
  ));
  return (
    <Block
      title="Which skill won"
      hint="Runs, by what the prompt was meant for and what was loaded. Each cell opens its traces."
    >
      <Table label="Confusion matrix" head={['Meant for', ...(isGrid ? head : ['Loaded'])]}>
        {rows.map(({ skill, should, cells }) => {
          const meant = should ? skill : `anything but ${skill}`;
          const buttons = cells.map((cell, column) => buttonOf(meant, columns[column], cell));
          return (
            <tr key={meant}>
              <th scope="row" className={clsx('sticky left-0 bg-page @2xl:whitespace-nowrap', !should && 'text-muted')}>
                {meant}
              </th>
              {isGrid ? (
                buttons.map((button, column) => (
                  <td key={columns[column]} className="min-w-16 p-0.5!">
                    {button}
                  </td>
                ))
              ) : (
                <td className="w-full py-1!">
                  <div className="flex flex-wrap gap-1">{buttons}</div>
                </td>
              )}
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
