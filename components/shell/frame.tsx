import { lazy, memo, type ReactNode, Suspense } from 'react';
import { ChatPane } from '@/components/chat/chat-pane';
import { focusComposer } from '@/components/chat/composer';
import { useLive } from '@/components/data/live';
import { useSelection } from '@/components/data/selection';
import { useAutosave } from '@/components/editor/autosave';
import { Editor } from '@/components/editor/editor';
import { BackToEvals, EvalsPage, useShowsEvals } from '@/components/evals/evals-tab';
import { DropTarget } from '@/components/import/drop-target';
import { Inspector } from '@/components/inspector/inspector';
import { useShowsReplay } from '@/components/tests/use-tests';
import { Timeline } from '@/components/timeline/timeline';
import { useKeepFocus } from '@/components/ui/keep-focus';
import { Split } from '@/components/ui/split';
import { Spinner } from '@/components/ui/states';
import { ColumnBox, ColumnSwitch, useColumns } from './columns';
import { Dialogs } from './dialogs';
import { Sidebar } from './sidebar';
import { StatusBar } from './status-bar';
import { TopBar } from './top-bar';

const TestPane = lazy(async () => ({ default: (await import('@/components/tests/test-pane')).TestPane }));

export const Frame = memo(function Frame(): ReactNode {
  const columns = useColumns();
  useAutosave();
  useKeepFocus(focusComposer);
  const showsEvals = useShowsEvals();
  const alone = columns.length === 1;
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <TopBar />
      <main className="flex min-h-0 flex-1 flex-col">
        <LostConnection />
        <BackToEvals />
        <div className="min-h-0 flex-1">
          <Split
            id="columns"
            orientation="horizontal"
            parts={[
              columns.includes('skills') && {
                id: 'sidebar',
                size: 280,
                minSize: 220,
                content: (
                  <ColumnBox id="skills">
                    <Sidebar />
                  </ColumnBox>
                ),
              },
              columns.includes('chat') && {
                id: 'work',
                minSize: 300,
                content: <ColumnBox id="chat">{showsEvals ? <EvalsPage /> : <WorkColumn />}</ColumnBox>,
              },
              columns.includes('timeline') && {
                id: 'trace',
                size: columns.length === 3 ? '37%' : '50%',
                minSize: 300,
                content: (
                  <ColumnBox id="timeline">
                    <TraceColumn />
                  </ColumnBox>
                ),
              },
            ]}
          />
        </div>
      </main>
      {alone && <ColumnSwitch className="border-t p-1.5 *:h-9 *:flex-1" />}
      <StatusBar />
      <DropTarget />
      <Dialogs />
    </div>
  );
});

function WorkColumn(): ReactNode {
  const hasFile = useSelection(({ file }) => file !== undefined);
  const showsReplay = useShowsReplay();
  const hasMore = useSelection(({ full }) => !(hasFile && full));
  return (
    <Split
      id="work-column"
      orientation="vertical"
      parts={[
        hasMore &&
          showsReplay && {
            id: 'test',
            minSize: 160,
            content: (
              <Suspense>
                <TestPane />
              </Suspense>
            ),
          },
        hasFile && { id: 'file', size: '40%', minSize: 100, content: <Editor /> },
        hasMore && !showsReplay && { id: 'chat', minSize: 200, content: <ChatPane /> },
      ]}
    />
  );
}

function TraceColumn(): ReactNode {
  return (
    <Split
      id="trace-column"
      orientation="vertical"
      parts={[
        { id: 'timeline', size: '52%', minSize: 180, content: <Timeline /> },
        { id: 'inspector', minSize: 100, content: <Inspector /> },
      ]}
    />
  );
}

function LostConnection(): ReactNode {
  const lost = useLive((live) => live.lost);
  if (!lost) return null;
  return (
    <p role="alert" className="appear-late flex items-center justify-center gap-2 border-b bg-warn/10 px-3 py-1.5">
      <Spinner /> The connection to Skillyard is lost. Trying again…
    </p>
  );
}
