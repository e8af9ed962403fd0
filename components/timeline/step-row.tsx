import clsx from 'clsx';
import { ChevronRight, CircleAlert, CornerDownLeft, Square, Variable, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShownReplay } from '@/components/tests/shown-replay';
import { StepVerdict } from '@/components/tests/verdict';
import { Badge, TONES } from '@/components/ui/badge';
import { Spinner } from '@/components/ui/states';
import { formatDuration, formatNumber } from '@/lib/trace/format';
import type { Step, Turn } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';
import { StepEffects } from './step-effects';
import { LEVEL_NAMES, timeOf, toneOf, wasStopped } from './step-words';

const FIGURE = 'shrink-0 text-right text-muted text-xs tabular-nums';

export function TurnRow({ turn, expanded, onFold }: { turn: Turn; expanded: boolean; onFold: () => void }): ReactNode {
  return (
    <div className={clsx('flex h-8.5 items-center gap-2 pr-3.5 pl-3.5', turn.number > 1 && 'border-t')}>
      <button
        type="button"
        tabIndex={-1}
        aria-label={expanded ? 'Fold' : 'Unfold'}
        onClick={onFold}
        className="flex h-6 w-6.5 shrink-0 items-center justify-center rounded-md text-muted hover:text-ink"
      >
        <ChevronRight size={13} className={clsx(expanded && 'rotate-90')} />
      </button>
      <span className="shrink-0 font-semibold">Turn {turn.number}</span>
      <span className="min-w-0 flex-1 truncate text-muted">{visible(turn.steps[0]?.subject ?? '')}</span>
      <span aria-hidden className={FIGURE}>
        ≈ tokens
      </span>
      <span aria-hidden className={clsx(FIGURE, 'w-19 @md:w-24')}>
        {useShownReplay() ? 'replay' : 'time'}
      </span>
    </div>
  );
}

export function StepRow({ step, turn }: { step: Step; turn: Turn }): ReactNode {
  const time = timeOf(step);
  const replay = useShownReplay();
  return (
    <div className="px-3.5 py-1.5">
      <div className="flex h-5 items-center gap-2">
        <StepMark step={step} />
        <span className="flex min-w-0 flex-1 items-center gap-2 font-mono text-xs">
          <span className={clsx('max-w-full shrink-0 truncate font-semibold', toneOf(step) === 'bad' && 'text-bad')}>
            {visible(step.name)}
          </span>
          <span title={step.subject} className="truncate text-muted">
            {step.kind !== 'ending' && visible(step.subject)}
          </span>
          {step.forced && <Badge tone="warn">forced</Badge>}
          {step.notes?.edited && <Badge tone="warn">edited</Badge>}
        </span>
        <span className={FIGURE}>
          {step.tokens > 0 && (
            <>
              +{formatNumber(step.tokens)}
              <span className="sr-only"> tokens,</span>
            </>
          )}
        </span>
        <TimeBar step={step} turn={turn} />
        <span className={clsx(FIGURE, 'flex w-12 justify-end whitespace-nowrap')}>
          {replay ? (
            <StepVerdict step={step} replay={replay} />
          ) : step.outcome === 'pending' ? (
            <Spinner />
          ) : (
            time !== undefined && formatDuration(time)
          )}
        </span>
      </div>
      <StepEffects step={step} />
    </div>
  );
}

const ICONS = { prompt: CornerDownLeft, reply: CornerDownLeft, call: Wrench, state: Variable, ending: CircleAlert };

export function StepMark({ step }: { step: Step }): ReactNode {
  const Icon = wasStopped(step) ? Square : ICONS[step.kind];
  return (
    <Badge tone={step.level ?? toneOf(step)} title={step.level && LEVEL_NAMES[step.level]} className="w-6.5">
      {step.level ?? <Icon size={11} />}
    </Badge>
  );
}

/** The model's time in grey, then the tool's in colour, against the slowest step of the turn. */
function TimeBar({ step, turn }: { step: Step; turn: Turn }): ReactNode {
  const slowest = turn.steps.reduce((most, each) => Math.max(most, timeOf(each) ?? 0), 1);
  const parts = [
    { who: 'Model', ms: step.modelMs, colour: 'text-edge' },
    { who: 'Tool', ms: step.durationMs, colour: TONES[toneOf(step)] },
  ].flatMap(({ ms, ...part }) => (ms === undefined ? [] : { ms, ...part }));
  return (
    <span
      aria-hidden
      title={parts.map(({ who, ms }) => `${who}: ${formatDuration(ms)}`).join('\n')}
      className="flex h-full w-5 shrink-0 items-center @md:w-10 @md:pl-1"
    >
      {parts.map(({ who, ms, colour }) => (
        <span
          key={who}
          className={clsx('h-1 min-w-px bg-current first:rounded-l-full last:rounded-r-full', colour)}
          style={{ width: `${(ms / slowest) * 100}%` }}
        />
      ))}
    </span>
  );
}
