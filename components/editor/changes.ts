import { toast } from 'sonner';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { refresh } from '@/components/data/query-client';
import { closeFile, select, useSelection } from '@/components/data/selection';
import { reloadWorkspace } from '@/components/data/workspace';
import type { WorkspaceView } from '@/lib/server/api';
import type { Change, ChangeResult } from '@/lib/server/files-api';
import { movedPath } from '@/lib/skills/paths';
import { docAt, forgetDoc, inTurn, isUnsaved, putDoc, saveAll } from './documents';
import { openPath, selectedPath } from './open-path';
import { setTabs, tabsOf } from './tabs';

/** Makes a change to the files, and says `done` in a toast that can undo it. Rejects with a message to show. */
export async function applyChange(workspace: WorkspaceView, change: Change, done: string): Promise<void> {
  await saveAll();
  const { undo, warning } = await inTurn(async () => {
    const url = `${workspaceUrl(workspace.name)}/changes`;
    const result = await requestJson<ChangeResult>(url, { method: 'POST', body: change });
    follow(await reloadWorkspace(workspace.name), result);
    return result;
  });
  refresh('workspace');
  const action = { label: 'Undo', onClick: () => tryChange(workspace, { kind: 'undo', token: undo }, 'Undone.') };
  if (warning) toast.warning(done, { description: warning, action, duration: Number.POSITIVE_INFINITY });
  else toast(done, change.kind === 'undo' ? { duration: 2000 } : { action });
}

/** For a button with no place to show a failure. */
export function tryChange(workspace: WorkspaceView, change: Change, done: string): void {
  applyChange(workspace, change, done).catch((error: Error) => toast.error(error.message));
}

/** Tabs and unsaved text go where their files went. */
function follow(workspace: WorkspaceView, { moved, removed, open }: ChangeResult): void {
  const isAt = (path: string, place: string): boolean => `${path}/`.startsWith(`${place}/`);
  const newPathOf = (old: string): string | undefined => {
    const path = moved.reduce((now, { from, to }) => movedPath(now, from, to), old);
    return removed.some((place) => isAt(path, place)) && !isUnsaved(docAt(workspace, old)) ? undefined : path;
  };
  const tabs = tabsOf(workspace).flatMap((old) => {
    const [doc, path] = [docAt(workspace, old), newPathOf(old)];
    if (doc && path && path !== old) {
      putDoc({ ...doc, path });
      forgetDoc(workspace, old);
    }
    return path ?? [];
  });
  const isInView = (useSelection.getState().workspace ?? workspace.name) === workspace.name;
  const shown = isInView ? selectedPath(workspace) : undefined;
  const next = shown && (newPathOf(shown) ?? tabs.at(-1));
  if (open && isInView) openPath(workspace, open);
  else if (shown && !next) closeFile();
  else if (next && next !== shown) {
    // On a small screen, the pane from which the change was made stays in front.
    const { pane } = useSelection.getState();
    openPath(workspace, next);
    select({ pane });
  }
  setTabs(workspace, tabs);
}
