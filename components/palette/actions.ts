import {
  ChartBar,
  ClipboardPaste,
  Cpu,
  FileCog,
  FlaskConical,
  FolderDown,
  FolderOpen,
  FolderPlus,
  Globe,
  History,
  MessageSquarePlus,
  Plus,
  Settings,
  Target,
} from 'lucide-react';
import { toast } from 'sonner';
import { focusComposer } from '@/components/chat/composer';
import { type OpenDialog, openDialog } from '@/components/data/dialog';
import { openNewChat, openWorkspace, select, useSelection } from '@/components/data/selection';
import { type Command, fileCommands, skillCommands } from '@/components/editor/commands';
import { configPathOf, focusEditor, openPath, selectedPath } from '@/components/editor/open-path';
import { openEvals } from '@/components/evals/evals-tab';
import { openModelDialog } from '@/components/models/model-button';
import { runTests } from '@/components/tests/use-tests';
import type { Status, WorkspaceView } from '@/lib/server/api';

const opens = (dialog: OpenDialog) => (): void => openDialog(dialog);

/** What the palette can do. A new action is one more line here. */
export function actionsFor(workspace: WorkspaceView, { workspaces }: Status): Omit<Command, 'id'>[] {
  const path = selectedPath(workspace);
  const skill = workspace.skills.find(({ id }) => id === useSelection.getState().skill);
  const newChat = (): void => {
    openNewChat();
    focusComposer();
  };
  const editConfig = (): void => {
    openPath(workspace, configPathOf(workspace));
    focusEditor();
  };
  const runAllTests = (): void => {
    select({ side: 'tests' });
    runTests(workspace.name).catch((error: Error) => toast.error(error.message));
  };
  return [
    { label: 'New chat', icon: MessageSquarePlus, run: newChat },
    { label: 'New skill…', icon: Plus, run: opens({ kind: 'new-skill' }) },
    { label: 'Import a folder or .zip…', icon: FolderDown, run: opens({ kind: 'import', start: { way: 'files' } }) },
    { label: 'Import from GitHub or gs://…', icon: Globe, run: opens({ kind: 'import', start: { way: 'address' } }) },
    { label: 'Import pasted text…', icon: ClipboardPaste, run: opens({ kind: 'import', start: { way: 'text' } }) },
    { label: 'Agent settings…', icon: Settings, run: opens({ kind: 'settings' }) },
    { label: `Edit ${configPathOf(workspace)}`, icon: FileCog, run: editConfig },
    { label: 'Run all tests', icon: FlaskConical, run: runAllTests },
    { label: 'Choose the model…', icon: Cpu, run: openModelDialog },
    { label: 'Trigger tests', icon: Target, run: () => openEvals(skill?.name ?? undefined) },
    { label: 'Evals', icon: ChartBar, run: () => openEvals(skill?.name ?? undefined, 'graded') },
    { label: 'Restore from the history…', icon: History, run: opens({ kind: 'history' }) },
    { label: 'New workspace…', icon: FolderPlus, run: opens({ kind: 'new-workspace' }) },
    ...(path ? fileCommands(workspace, path) : []),
    ...(skill ? skillCommands(workspace, skill) : []),
    ...workspaces
      .filter(({ name }) => name !== workspace.name)
      .map(({ name }) => ({ label: `Open the workspace ${name}`, icon: FolderOpen, run: () => openWorkspace(name) })),
  ];
}
