import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useHasSteps, useRun, useSelectedStep, useStepsUpTo } from '@/components/data/run';
import { select, useSelection } from '@/components/data/selection';
import { Boundary } from '@/components/ui/boundary';
import { Pane, type Tab, TabPane } from '@/components/ui/pane';
import { Empty, Loading, Notice } from '@/components/ui/states';
import { requestAfter } from '@/lib/trace/context';
import { filesMade, stateAfter } from '@/lib/trace/history';
import { FileList } from './file-list';
import { JsonTab } from './json-tab';
import { ResultTab } from './result-tab';
import { StateTab } from './state-tab';
import { ToolsTab } from './tools-tab';

const RequestTab = lazy(async () => ({ default: (await import('./request-tab')).RequestTab }));

function failure(error: Error): ReactNode {
  return <Notice tone="bad">Could not show this. {error.message}</Notice>;
}

export function Inspector(): ReactNode {
  const { entries, initialState, url } = useRun();
  const step = useSelectedStep();
  const steps = useStepsUpTo(step);
  const current = useSelection((selection) => selection.tab);
  const state = useMemo(() => stateAfter(steps, initialState), [steps, initialState]);
  const files = useMemo(() => filesMade(steps), [steps]);
  if (!useHasSteps() || !step) {
    return (
      <Pane label="Inspector">
        <Empty title="Nothing to inspect yet">
          Pick a step to see its result, the state, and exactly what the model was sent.
        </Empty>
      </Pane>
    );
  }

  const requestIndex = requestAfter(entries, step);
  const toolCount = entries[requestIndex ?? -1]?.notes.request?.toolNames.length;
  const noFiles = <Empty title="No files yet">Files that scripts have made up to this step show here.</Empty>;
  const tabs: Tab[] = [
    { id: 'result', label: 'Result', content: <ResultTab step={step} /> },
    { id: 'state', label: 'State', count: state.size, content: <StateTab step={step} state={state} /> },
    { id: 'request', label: 'Request', content: <RequestTab step={step} /> },
    { id: 'tools', label: 'Tools', count: toolCount, content: <ToolsTab step={step} requestIndex={requestIndex} /> },
    { id: 'files', label: 'Files', count: files.length, content: files.length ? <FileList files={files} /> : noFiles },
    { id: 'json', label: 'JSON', content: <JsonTab step={step} /> },
  ];
  const guarded = tabs.map((tab) => ({
    ...tab,
    content: (
      <Boundary key={`${url} ${step.id}`} fallback={failure}>
        <Suspense fallback={<Loading what="the tab" />}>{tab.content}</Suspense>
      </Boundary>
    ),
  }));
  return <TabPane label="Inspector" tabs={guarded} current={current} onChange={(tab) => select({ tab })} scrolls />;
}
