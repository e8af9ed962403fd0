import type { ReactNode } from 'react';
import { useRun } from '@/components/data/run';
import { CodeSection } from '@/components/ui/code';
import type { Step } from '@/lib/trace/step';

export function JsonTab({ step }: { step: Step }): ReactNode {
  const { entries } = useRun();
  const own = [step.entryIndex, step.resultIndex].flatMap((index) => entries[index ?? -1] ?? []);
  const notes = Object.assign({}, ...own.map((entry) => entry.notes));
  return (
    <div className="space-y-2">
      {own.map(({ event }, position) => (
        <CodeSection
          key={position === 0 ? 'call' : 'result'}
          title={`Event ${event.id}, as ADK writes it`}
          value={event}
        />
      ))}
      {Object.keys(notes).length > 0 && <CodeSection title="Skillyard's notes" value={notes} />}
    </div>
  );
}
