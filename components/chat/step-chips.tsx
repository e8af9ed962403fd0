import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSelectStep } from '@/components/data/run';
import { StepDetail } from '@/components/inspector/step-detail';
import { phraseOf, toneOf } from '@/components/timeline/step-words';
import { TONES } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Spinner } from '@/components/ui/states';
import { count } from '@/lib/trace/format';
import type { Step } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';

const SHOWN_AT_FIRST = 24;

/** Calls in a row, each of which unfolds in place. */
export function StepChips({ steps, selectedId }: { steps: Step[]; selectedId: string | undefined }): ReactNode {
  const selectStep = useSelectStep();
  const [unfoldedId, setUnfoldedId] = useState<string>();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const unfolded = steps.find(({ id }) => id === unfoldedId);

  function toggle(step: Step): void {
    setUnfoldedId(step === unfolded ? undefined : step.id);
    selectStep(step);
  }

  return (
    <div>
      <div className="flex flex-wrap gap-1.5">
        {steps.length > limit && (
          <Button look="small" onClick={() => setLimit(limit * 4)}>
            {count(steps.length - limit, 'earlier call')}
          </Button>
        )}
        {steps.slice(-limit).map((step) => (
          <button
            key={step.id}
            type="button"
            aria-expanded={step === unfolded}
            onClick={() => toggle(step)}
            className={clsx(
              'flex h-6 max-w-full items-center gap-1.5 rounded-md border bg-current/10 px-2 font-semibold text-2xs hover:border-current/50',
              TONES[toneOf(step)],
              step.id === selectedId ? 'border-current' : 'border-transparent',
            )}
          >
            {step.outcome === 'pending' && <Spinner />}
            {step.outcome === 'warning' && <TriangleAlert size={11} aria-label="With a warning" />}
            <span className="truncate">{visible(phraseOf(step))}</span>
          </button>
        ))}
      </div>
      {unfolded && (
        <ScrollBox
          key={unfolded.id}
          label={`Details of ${unfolded.name}`}
          className="mt-2 max-h-72 space-y-1.5 rounded-xl border px-3 pt-1.5 pb-3"
        >
          <StepDetail step={unfolded} />
        </ScrollBox>
      )}
    </div>
  );
}
