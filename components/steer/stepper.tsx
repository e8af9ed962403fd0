import { ChevronLeft, ChevronRight, GitFork, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { useRun, useSelectedStep, useSelectStep } from '@/components/data/run';
import { IconButton } from '@/components/ui/button';
import { numberedSteps } from '@/lib/trace/difference';
import { ForkButton } from './fork-button';

const STEP_MS = 900;

/** Steps, scrubs and plays through the run. It only moves the selection, which every pane follows. */
export function Stepper(): ReactNode {
  const { steps } = useRun();
  const selected = useSelectedStep();
  const selectStep = useSelectStep();
  const [playing, setPlaying] = useState(false);
  const at = selected ? steps.indexOf(selected) : 0;
  const last = steps.length - 1;
  const total = useMemo(() => numberedSteps(steps).length, [steps]);
  const label =
    selected?.kind === 'prompt' ? 'Prompt' : `Step ${numberedSteps(steps.slice(0, at + 1)).length} of ${total}`;

  function moveTo(index: number, keepsPlaying = false): void {
    const step = steps[index];
    if (step) selectStep(step);
    setPlaying(keepsPlaying && index < last);
  }

  const playTo = useEffectEvent((index: number) => moveTo(index, true));
  useEffect(() => {
    const timer = playing ? setTimeout(() => playTo(at + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at]);

  return (
    <div className="flex h-9 shrink-0 items-center gap-0.5 border-t px-2">
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        onClick={() => moveTo(at < last || playing ? at : 0, !playing)}
      />
      <IconButton icon={ChevronLeft} label="Previous step" onClick={() => moveTo(at - 1)} />
      <IconButton icon={ChevronRight} label="Next step" onClick={() => moveTo(at + 1)} />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${label}, ${selected?.name}`}
        min={0}
        max={last}
        value={at}
        onChange={({ target }) => moveTo(target.valueAsNumber)}
        className="mx-1.5 h-6 min-w-0 flex-1 accent-accent"
      />
      <span className="min-w-18 whitespace-nowrap text-right text-muted text-xs tabular-nums last:mr-1.5">{label}</span>
      <ForkButton step={selected} look="quiet" title="Fork at this step" className="ml-1">
        <GitFork size={14} /> <span className="@max-sm:sr-only">Fork</span>
      </ForkButton>
    </div>
  );
}
