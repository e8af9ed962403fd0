import { create } from 'zustand';
import type { ImportStart } from '@/components/import/brought';
import type { SkillView } from '@/lib/server/api';

/** The dialogs that can be opened from anywhere, with what each needs to know. */
export type OpenDialog =
  | { kind: 'palette' }
  | { kind: 'settings' }
  | { kind: 'import'; start: ImportStart }
  | { kind: 'history'; path?: string }
  | { kind: 'new-workspace' }
  | { kind: 'new-skill' }
  | { kind: 'rename-skill'; skill: SkillView }
  | { kind: 'export'; skill: SkillView }
  | { kind: 'new-file'; folder: string }
  | { kind: 'move-file'; path: string };

export type DialogProps<Kind extends OpenDialog['kind']> = Extract<OpenDialog, { kind: Kind }> & {
  onClose: () => void;
};

/** `opening` tells one opening from the next, so that a dialog starts afresh. */
export const useDialog = create<{ dialog?: OpenDialog; opening: number }>(() => ({ opening: 0 }));

export function openDialog(dialog: OpenDialog): void {
  useDialog.setState(({ opening }) => ({ dialog, opening: opening + 1 }));
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}

/** A dialog or menu that closes hands the focus back to its opener. Whatever takes the focus next waits for that. */
export function afterClosing(action: () => void): void {
  requestAnimationFrame(() => setTimeout(action));
}
