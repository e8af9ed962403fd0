import clsx from 'clsx';
import { Check, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TriggerResult } from '@/lib/evals/batch';
import { describeMisses, type PromptTally } from '@/lib/evals/triggers/report';
import { useOpenRun } from './evals-data';

const VERDICTS = { passed: 'text-good', failed: 'text-bad', error: 'text-warn', unfinished: 'text-muted' };

interface RunCellsProps {
  batch: number;
  skill: string;
  tally: PromptTally;
  /** The same prompt in the batch before. */
  before?: PromptTally;
}

/** A prompt's runs, each a button that opens its trace, and what they come to. */
export function RunCells({ batch, skill, tally, before }: RunCellsProps): ReactNode {
  const openRun = useOpenRun();
  const { cells, triggered, runs, verdict, should_trigger: should } = tally;
  const hasMoved = before && verdict !== 'unfinished' && before.triggered * runs !== triggered * before.runs;
  const showsMisses = should || tally.errors > 0 || tally.winners.some(([name]) => name !== skill);
  return (
    <>
      <div className="flex flex-wrap items-center gap-0.5">
        {cells.map(({ slot, result }, run) => {
          if (!result) return <span key={slot} className="size-6 rounded-md border border-dashed" />;
          const isRight = (result.outcome === 'triggered') === should;
          const [Icon, tone] =
            result.outcome === 'error'
              ? [TriangleAlert, 'text-warn']
              : isRight
                ? [Check, 'text-good']
                : [X, 'text-bad'];
          const label = `Run ${run + 1}: ${describeRun(result)}. Open its trace`;
          return (
            <button
              key={slot}
              type="button"
              aria-label={label}
              title={label}
              onClick={() => openRun({ batch, slot })}
              className={clsx(
                'flex size-6 items-center justify-center rounded-md bg-current/11 hover:bg-current/25',
                tone,
              )}
            >
              <Icon size={13} />
            </button>
          );
        })}
        {runs > 0 && (
          <span className={clsx('ml-1.5 whitespace-nowrap font-medium tabular-nums', VERDICTS[verdict])}>
            loaded {triggered} of {runs}
            <span className="sr-only">: {verdict}</span>
          </span>
        )}
      </div>
      <p className="text-muted text-xs wrap-anywhere">
        {[showsMisses && describeMisses(tally, skill), hasMoved && `last time ${before.triggered} of ${before.runs}`]
          .filter(Boolean)
          .join('; ')}
      </p>
    </>
  );
}

function describeRun({ outcome, winner }: TriggerResult): string {
  if (outcome === 'error') return 'error';
  return outcome === 'triggered' ? 'triggered' : `not triggered, ${winner ? `${winner} won` : 'no skill loaded'}`;
}
