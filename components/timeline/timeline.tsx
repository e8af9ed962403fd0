import { type ReactNode, useMemo, useState } from 'react';
import { useHasSteps, useRun, useSelectedStep, useSelectStep } from '@/components/data/run';
import { Stepper } from '@/components/steer/stepper';
import { Pane } from '@/components/ui/pane';
import { columnCount } from '@/components/ui/screen-size';
import { Select } from '@/components/ui/select';
import { Empty } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import { count } from '@/lib/trace/format';
import { ContextBar } from './context-bar';
import { LevelGuide } from './level-guide';
import { StepRow, TurnRow } from './step-row';
import { FILTERS, type Filter, rowsOf } from './timeline-rows';

export function Timeline(): ReactNode {
  const { url } = useRun();
  // Folds and scrolling belong to one chat.
  return useHasSteps() ? (
    <Steps key={url} />
  ) : (
    <Pane label="Timeline">
      <LevelGuide />
    </Pane>
  );
}

function Steps(): ReactNode {
  const { turns } = useRun();
  const selected = useSelectedStep();
  const selectStep = useSelectStep();
  const [filter, setFilter] = useState<Filter>('all');
  const [folded, setFolded] = useState(new Set<string>());
  const { rows, hidden } = useMemo(() => rowsOf(turns, filter, folded), [turns, filter, folded]);

  function fold(key: string, expanded: boolean): void {
    setFolded(new Set(expanded ? [...folded].filter((each) => each !== key) : [...folded, key]));
  }

  const actions = (
    <>
      <span role="status" className="whitespace-nowrap text-muted text-xs">
        {hidden > 0 && `${count(hidden, 'step')} hidden`}
      </span>
      <Select quiet aria-label="Show" value={filter} onChange={({ target }) => setFilter(target.value as Filter)}>
        {Object.entries(FILTERS).map(([id, { label }]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </Select>
    </>
  );

  return (
    <Pane label="Timeline" actions={actions}>
      <ContextBar step={selected} />
      {rows.length === 0 ? (
        <Empty title="No step is of this kind" />
      ) : (
        <Tree
          key={filter}
          label="Steps"
          rows={rows}
          rowHeight={32}
          cursor={selected?.id}
          selected={selected?.id}
          onCursor={({ step }) => selectStep(step)}
          onOpen={({ step }) => selectStep(step, columnCount() > 1)}
          onFold={({ key }, expanded) => fold(key, expanded)}
          followsEnd
        >
          {({ key, step, turn, expanded }) =>
            expanded === undefined ? (
              <StepRow step={step} turn={turn} />
            ) : (
              <TurnRow turn={turn} expanded={expanded} onFold={() => fold(key, !expanded)} />
            )
          }
        </Tree>
      )}
      <Stepper />
    </Pane>
  );
}
