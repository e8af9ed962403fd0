// The JSON of the routes that edit a workspace. Paths are relative to the workspace, with "/".
import type { HistoryEntry } from '../workspace/edit/history';
import type { TemplateId } from '../workspace/edit/templates';
import type { TextFormat } from '../workspace/edit/text-format';

export type { HistoryEntry };

export interface FileView {
  /** A hash of the bytes; null if there is no such file. */
  version: string | null;
  size: number;
  /** With LF line ends and no byte-order mark. Absent if the file is not text, or too large to edit. */
  text?: string;
  format?: TextFormat;
}

export interface Save {
  text: string;
  /** The version that the text was made from. */
  base: string | null;
  /** A page that is being left cannot wait for its last save's version, so its saves are numbered. */
  writer?: { id: string; sequence: number };
}

export type Change =
  | { kind: 'create-file'; path: string; base64?: string }
  | { kind: 'move'; from: string; to: string }
  | { kind: 'delete'; path: string }
  | { kind: 'save-as-utf8'; path: string; encoding: string }
  | { kind: 'create-skill'; name: string; description: string; template: TemplateId }
  | { kind: 'rename-skill'; skill: string; name: string }
  | { kind: 'delete-skill'; skill: string }
  | { kind: 'list-skill'; skill: string }
  | { kind: 'turn-on'; feature: 'shell' | 'javascript' }
  | { kind: 'restore'; id: string }
  | { kind: 'undo'; token: string };

export interface ChangeResult {
  /** The token that takes the change back. */
  undo: string;
  /** The files and folders that now lie elsewhere, in order. */
  moved: { from: string; to: string }[];
  removed: string[];
  /** The file to show next. */
  open?: string;
  /** What the change may have broken, and could not mend. */
  warning?: string;
}

export interface KeptView {
  /** The text of a file. */
  text?: string;
  /** The paths in a folder. */
  files?: string[];
}
