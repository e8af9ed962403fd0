import type { ComponentType, ReactNode } from 'react';
import { closeDialog, type DialogProps, type OpenDialog, useDialog } from '@/components/data/dialog';
import { lazyDialog } from '@/components/ui/lazy-dialog';

const DIALOGS: { [Kind in OpenDialog['kind']]: ComponentType<DialogProps<Kind>> } = {
  palette: lazyDialog(async () => (await import('@/components/palette/palette')).Palette),
  settings: lazyDialog(async () => (await import('@/components/settings/settings-dialog')).SettingsDialog),
  import: lazyDialog(async () => (await import('@/components/import/import-dialog')).ImportDialog),
  history: lazyDialog(async () => (await import('@/components/editor/history-dialog')).HistoryDialog),
  'new-workspace': lazyDialog(async () => (await import('./new-workspace-dialog')).NewWorkspaceDialog),
  'new-skill': lazyDialog(async () => (await import('@/components/editor/skill-dialogs')).NewSkillDialog),
  'rename-skill': lazyDialog(async () => (await import('@/components/editor/skill-dialogs')).RenameSkillDialog),
  export: lazyDialog(async () => (await import('@/components/editor/export-dialog')).ExportDialog),
  'new-file': lazyDialog(async () => (await import('@/components/editor/file-dialogs')).NewFileDialog),
  'move-file': lazyDialog(async () => (await import('@/components/editor/file-dialogs')).MoveFileDialog),
};

export function Dialogs(): ReactNode {
  const { dialog, opening } = useDialog();
  if (!dialog) return null;
  const Open = DIALOGS[dialog.kind] as ComponentType<DialogProps<OpenDialog['kind']>>;
  return <Open key={opening} {...dialog} onClose={closeDialog} />;
}
