import type { ReactNode } from 'react';
import { useRun, useSelectStep } from '@/components/data/run';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Code, Section } from '@/components/ui/code';
import { Empty } from '@/components/ui/states';
import type { StateValue } from '@/lib/trace/history';
import type { Step } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';

const LONGEST_ON_ONE_LINE = 80;

function toJson(value: unknown): string {
  const flat = JSON.stringify(value) ?? '';
  return flat.length > LONGEST_ON_ONE_LINE ? JSON.stringify(value, null, 2) : flat;
}

export function StateTab({ step, state }: { step: Step; state: Map<string, StateValue> }): ReactNode {
  const { turns } = useRun();
  const selectStep = useSelectStep();
  if (state.size === 0) return <Empty title="The state is empty at this step">Loading a skill writes to it.</Empty>;

  const latestFirst = [...state].sort(([, a], [, b]) => (b.setBy?.entryIndex ?? -1) - (a.setBy?.entryIndex ?? -1));

  function origin(setBy: Step | undefined): ReactNode {
    if (!setBy) return <span className="shrink-0 text-muted text-xs">initial state</span>;
    if (setBy === step) return <Badge tone="good">set by this step</Badge>;
    return (
      <Button look="small" onClick={() => selectStep(setBy)}>
        set in turn {turns.find(({ end }) => setBy.entryIndex < end)?.number}
      </Button>
    );
  }

  return (
    <div className="space-y-2">
      {latestFirst.map(([key, { value, setBy }]) => {
        const before = step.changes.find((change) => change.key === key)?.before;
        return (
          <Section key={key} title={<code className="text-l2 text-xs">{visible(key)}</code>} action={origin(setBy)}>
            <Code text={toJson(value)} isJson />
            {before !== undefined && (
              <p className="mt-1 truncate text-muted text-xs">
                Before: <code>{visible(JSON.stringify(before).slice(0, 200))}</code>
              </p>
            )}
          </Section>
        );
      })}
    </div>
  );
}
