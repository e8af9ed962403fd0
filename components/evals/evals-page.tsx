import type { ReactNode } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { Pane, TabPane } from '@/components/ui/pane';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice, Pending } from '@/components/ui/states';
import { useBatchList, useOverview, useSuite } from './evals-data';
import { GradedView } from './graded-view';
import { TriggersView } from './triggers-view';
import { WorkspaceView } from './workspace-view';

export function EvalsPage(): ReactNode {
  const [overview, batches] = [useOverview(), useBatchList()];
  const suite = useSelection((selection) => selection.suite);
  if (!overview.data || !batches.data)
    return <Pending query={overview.data ? batches : overview} what="the evals" className="m-5" />;
  if (overview.data.suites.some(({ skill }) => skill === suite) && suite)
    return <SkillPage key={suite} skill={suite} />;
  return (
    <Pane label="Evals" title="All skills">
      <Sheet>
        <WorkspaceView overview={overview.data} />
      </Sheet>
    </Pane>
  );
}

function SkillPage({ skill }: { skill: string }): ReactNode {
  const query = useSuite(skill);
  const view = useSelection((selection) => selection.view);
  const suite = query.data;
  if (!suite) return <Pending query={query} what={`the tests of ${skill}`} className="m-5" />;
  const sheet = (content: ReactNode): ReactNode => (
    <Sheet>
      {suite.problem && <Notice tone="warn">{suite.problem}</Notice>}
      {content}
    </Sheet>
  );
  const tabs = [
    { id: 'triggers', label: 'Does it trigger?', content: sheet(<TriggersView suite={suite} />) },
    { id: 'graded', label: 'Does it help?', content: sheet(<GradedView suite={suite} />) },
  ];
  return <TabPane label="Evals" tabs={tabs} current={view} onChange={(id) => select({ view: id, batch: undefined })} />;
}

/** Where each page was scrolled to, so that the way back from a trace ends at the cell that opened it. */
const scrolled = new Map<string, number>();

function restoreScroll(sheet: HTMLDivElement | null): (() => void) | undefined {
  if (!sheet) return;
  const { suite, view } = useSelection.getState();
  const key = [suite, view].join('/');
  sheet.scrollTop = scrolled.get(key) ?? 0;
  return () => void scrolled.set(key, sheet.scrollTop);
}

function Sheet({ children }: { children: ReactNode }): ReactNode {
  return (
    <ScrollBox label="Tests and results" ref={restoreScroll} className="min-h-0 flex-1">
      <div className="mx-auto max-w-5xl space-y-7 px-3.5 pt-5 pb-12 @2xl:px-7">{children}</div>
    </ScrollBox>
  );
}
