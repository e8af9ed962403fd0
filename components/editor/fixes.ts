import type { WorkspaceView } from '@/lib/server/api';
import type { Change } from '@/lib/server/files-api';
import type { FileAction, QuickFix } from '@/lib/skills/diagnostic';
import { parentOf, pathBelow } from '@/lib/skills/paths';
import { applyEdits } from '@/lib/skills/positions';
import { ownerOf } from '@/lib/workspace/edit/owner';
import { tryChange } from './changes';
import { docAt, editDoc } from './documents';

/** An edit goes into the editor, where Ctrl+Z takes it back; an action on files gets a toast with Undo. */
export function applyFix(workspace: WorkspaceView, path: string, { edits, action }: QuickFix): void {
  const text = docAt(workspace, path)?.text;
  if (edits && text !== undefined) editDoc(workspace, path, applyEdits(text, edits));
  if (action) tryChange(workspace, ...changeFor(action, ownerOf(workspace.skills, path)?.id ?? '.'));
}

function changeFor(action: FileAction, folder: string): [Change, string] {
  const below = (path: string): string => pathBelow(folder, path);
  switch (action.kind) {
    case 'create-file':
      return [{ kind: 'create-file', path: below(action.path) }, `Created ${action.path}.`];
    case 'rename-file':
      return [{ kind: 'move', from: below(action.from), to: below(action.to) }, `${action.from} is now ${action.to}.`];
    case 'rename-folder':
      return [
        { kind: 'move', from: folder, to: pathBelow(parentOf(folder), action.to) },
        `Renamed the folder to ${action.to}.`,
      ];
    case 'save-as-utf8':
      return [{ ...action, path: below(action.path) }, `Saved ${action.path} as UTF-8.`];
  }
}
