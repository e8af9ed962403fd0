import { toast } from 'sonner';
import { create } from 'zustand';
import { closeFile, openFile, type Selection, useSelection } from '@/components/data/selection';
import type { WorkspaceView } from '@/lib/server/api';
import { pathBelow } from '@/lib/skills/paths';
import { inlineIndexOf, ownerOf } from '@/lib/workspace/edit/owner';
import { docAt, isUnsaved, saveAll } from './documents';
import { setTabs, tabsOf } from './tabs';

/** True until the editor has taken the focus. */
export const useWantsFocus = create(() => false);

export function focusEditor(): void {
  useWantsFocus.setState(true);
}

export function configPathOf({ configFile }: WorkspaceView): string {
  return configFile ?? 'agent.yaml';
}

/** The file behind a selection. That of an inline skill is agent.yaml. */
export function selectedPath(
  workspace: WorkspaceView,
  { skill = '.', file }: Selection = useSelection.getState(),
): string | undefined {
  if (file === undefined) return undefined;
  return inlineIndexOf(skill) === undefined ? pathBelow(skill, file) : configPathOf(workspace);
}

/** Opens any file in the editor, by its path in the workspace. */
export function openPath(workspace: WorkspaceView, path: string, line?: number): void {
  const folder = ownerOf(workspace.skills, path)?.id ?? '.';
  openFile(folder, folder === '.' ? path : path.slice(folder.length + 1), line);
}

export async function closeTab(workspace: WorkspaceView, path: string): Promise<void> {
  await saveAll();
  if (isUnsaved(docAt(workspace, path))) {
    openPath(workspace, path);
    toast.warning(`Your changes to ${path} are not saved. Keep or discard them first.`, { id: 'unsaved' });
    return;
  }
  const tabs = tabsOf(workspace);
  const next = tabs[tabs.indexOf(path) + 1] ?? tabs[tabs.indexOf(path) - 1];
  if (selectedPath(workspace) === path) {
    if (next) openPath(workspace, next);
    else closeFile();
  }
  setTabs(
    workspace,
    tabs.filter((each) => each !== path),
  );
}
