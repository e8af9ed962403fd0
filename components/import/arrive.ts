import { toast } from 'sonner';
import { focusComposer } from '@/components/chat/composer';
import { afterClosing, openDialog } from '@/components/data/dialog';
import { refresh } from '@/components/data/query-client';
import { openFile, openNewChat, openWorkspace, select } from '@/components/data/selection';
import { mainFileOf, reloadWorkspace } from '@/components/data/workspace';
import { serious } from '@/components/skills/problems';
import type { WorkspaceView } from '@/lib/server/api';
import type { ImportResult } from '@/lib/server/import-api';
import { count } from '@/lib/trace/format';

/** Leaves the person in a new chat with what was imported. A lone skill is opened, at its first problem. */
export async function arrive(from: WorkspaceView, result: ImportResult, closeDialog: () => void): Promise<void> {
  const workspace = await reloadWorkspace(result.workspace);
  const arrived = result.skills.filter(({ outcome }) => outcome !== 'skipped');
  const only = arrived.length === 1 ? workspace.skills.find(({ id }) => id === arrived[0]?.folder) : undefined;
  closeDialog();
  refresh('status');
  if (workspace.name === from.name) openNewChat();
  else openWorkspace(workspace.name);
  select({ side: undefined });
  if (only) {
    const main = mainFileOf(only);
    openFile(only.id, main, serious(only.diagnostics).find(({ file }) => file === main)?.line);
  }
  afterClosing(focusComposer);

  const replaced = arrived.filter(({ outcome }) => outcome === 'replaced');
  const history = { label: 'History', onClick: () => openDialog({ kind: 'history' }) };
  toast(
    `Imported ${only?.name ?? count(arrived.length, 'skill')}.`,
    replaced.length > 0
      ? { description: `The ${count(replaced.length, 'skill')} that it replaced can be restored.`, action: history }
      : { duration: 3000 },
  );
}
