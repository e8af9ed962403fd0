'use client';

import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type CSSProperties, type ReactNode, useMemo, useSyncExternalStore } from 'react';
import { Toaster } from 'sonner';
import { OWN_USER } from '@/components/data/http';
import { chatQuery, isGone, OpenChat } from '@/components/data/open-chat';
import { queryClient } from '@/components/data/query-client';
import { openWorkspace, useSelection } from '@/components/data/selection';
import { Loaded, statusQuery, workspaceQuery } from '@/components/data/workspace';
import { ShownReplay } from '@/components/tests/shown-replay';
import { Button } from '@/components/ui/button';
import { useColumnCount } from '@/components/ui/screen-size';
import { FullPage, Loading } from '@/components/ui/states';
import { Frame } from './frame';

/** Clear of the bars, and of the banner about a lost connection. With room for it, toasts keep off the editor too. */
const TOAST_OFFSET = { top: 92, bottom: 40 };

const TOAST_COLOURS = {
  '--normal-bg': 'var(--color-page)',
  '--normal-text': 'var(--color-ink)',
  '--normal-border': 'var(--color-edge)',
  fontFamily: 'inherit',
} as CSSProperties;

// Ask for all that the address names at once, while React is still starting.
if (typeof window !== 'undefined') {
  const { workspace, chat, user = OWN_USER } = useSelection.getState();
  void queryClient.prefetchQuery(statusQuery);
  if (workspace) void queryClient.prefetchQuery(workspaceQuery(workspace));
  if (workspace && chat) void queryClient.prefetchQuery(chatQuery({ workspace, userId: user, id: chat }));
}

const neverChanges = (): (() => void) => () => {};

export function Workbench(): ReactNode {
  // The page is built ahead, without an address or a screen size, so the panes are drawn in the browser alone.
  const inBrowser = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return (
    <QueryClientProvider client={queryClient}>
      {inBrowser ? <LoadedWorkbench /> : <Starting />}
      {inBrowser && <Toasts />}
    </QueryClientProvider>
  );
}

function Toasts(): ReactNode {
  const position = useColumnCount() === 3 ? 'bottom-right' : 'top-center';
  return (
    <Toaster
      position={position}
      offset={TOAST_OFFSET}
      mobileOffset={{ ...TOAST_OFFSET, left: 14, right: 14 }}
      duration={8000}
      closeButton
      toastOptions={{ descriptionClassName: 'text-muted!' }}
      className="pointer-events-auto"
      style={TOAST_COLOURS}
    />
  );
}

function Starting(): ReactNode {
  return (
    <main className="flex h-dvh">
      <Loading what="the workbench" />
    </main>
  );
}

function LoadedWorkbench(): ReactNode {
  const status = useQuery(statusQuery);
  const first = status.data?.workspaces[0]?.name;
  const name = useSelection((selection) => selection.workspace) ?? first;
  const workspace = useQuery({ ...workspaceQuery(name ?? ''), enabled: name !== undefined });
  const loaded = useMemo(
    () => status.data && workspace.data && { status: status.data, workspace: workspace.data },
    [status.data, workspace.data],
  );

  if (loaded && !isGone(workspace.error)) {
    return (
      <Loaded value={loaded}>
        <OpenChat key={name}>
          <ShownReplay>
            <Frame />
          </ShownReplay>
        </OpenChat>
      </Loaded>
    );
  }
  const failed = [status, workspace].find(({ error }) => error);
  if (!failed?.error) return <Starting />;
  return (
    <FullPage title="Could not open the workspace" detail={failed.error.message}>
      <Button onClick={() => queryClient.refetchQueries({ type: 'active' })}>Try again</Button>
      {first && first !== name && (
        <Button look="primary" onClick={() => openWorkspace(first)}>
          Open {first}
        </Button>
      )}
    </FullPage>
  );
}
