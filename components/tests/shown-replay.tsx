import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import { workspaceUrl } from '@/components/data/http';
import { useChatQuery } from '@/components/data/open-chat';
import { RunContext, useFoldedRun, useRun } from '@/components/data/run';
import { useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import type { ReplayView } from '@/lib/server/tests-api';
import type { Entry } from '@/lib/trace/notes';
import { useReplayQuery, useShowsReplay } from './use-tests';

const NO_ENTRIES: Entry[] = [];

const ReplayContext = createContext<ReplayView | undefined>(undefined);

/** The replay that the panes show in place of a chat, if they do. */
export function useShownReplay(): ReplayView | undefined {
  return use(ReplayContext);
}

/** An opened trace that has no workspace yet. */
function useIsLooseTrace(): boolean {
  const origin = useChatQuery().data?.origin;
  return origin?.kind === 'trace' && !origin.hasWorkspace;
}

/** While a test is selected, gives the panes its replay as their run. */
export function ShownReplay({ children }: { children: ReactNode }): ReactNode {
  const { name } = useWorkspace();
  const chatRun = useRun();
  const shows = useShowsReplay();
  const isLoose = useIsLooseTrace();
  const subject = useSelection(({ test, chat }) => test ?? chat);
  const { data } = useReplayQuery();

  // The last replay stays up while the next is under way, so that a save does not blank the panes.
  const [last, setLast] = useState<{ subject?: string; replay?: ReplayView }>({});
  if (data && (data !== last.replay || subject !== last.subject)) setLast({ subject, replay: data });
  const replay = shows && last.subject === subject ? last.replay : undefined;

  const source = useMemo(
    () => ({
      initialState: replay?.initialState ?? {},
      url: replay && `${workspaceUrl(name)}/replays/${replay.replayId}`,
    }),
    [name, replay],
  );
  const replayRun = useFoldedRun(source, replay?.entries ?? NO_ENTRIES, true);
  const shown = shows ? replayRun : chatRun;
  // A loose trace says nothing about this workspace's skills, even those of the same name.
  const run = useMemo(() => (isLoose ? { ...shown, uses: new Map(), isLoose } : shown), [shown, isLoose]);
  return (
    <ReplayContext value={replay}>
      <RunContext value={run}>{children}</RunContext>
    </ReplayContext>
  );
}
