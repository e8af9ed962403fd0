import { lstatSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parentOf } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';
import { replaceFile } from '../../write-whole';
import { type Arrival, listInConfig } from '../edit/list-in-config';
import { isInside, readWorkspaceFile } from '../folder-tree';
import { foldersAbove } from '../locate-skills';

/** The last step of an import, as data, so that it can be finished after a crash. Paths are relative to the root. */
export interface Landing {
  /** Holds the new skills, and receives those that they replace. */
  scratch: string;
  renames: { from: string; to: string }[];
  config?: { file: string; arrivals: Arrival[] };
}

/** Runs without a pause, so that nothing else in this process sees half of an import. If it fails, it goes back. */
export function land(root: string, { scratch, renames, config }: Landing): void {
  const undo: (() => void)[] = [];
  try {
    for (const { from, to } of renames) {
      const nearest = foldersAbove(to).find((folder) => exists(root, folder)) ?? '.';
      if (!isInside(root, realpathSync(join(root, nearest)))) {
        throw new UserError('forbidden', `${cite(nearest)} leads outside the workspace, so nothing was imported.`);
      }
      if (exists(root, to))
        throw new UserError('conflict', `${cite(to)} has just been taken, so nothing was imported.`);
      const made = mkdirSync(join(root, parentOf(to)), { recursive: true });
      if (made) undo.push(() => rmSync(made, { recursive: true }));
      renameSync(join(root, from), join(root, to));
      undo.push(() => renameSync(join(root, to), join(root, from)));
    }
    const content = config && readWorkspaceFile(root, config.file);
    const updated = content && listInConfig(content, config.arrivals);
    if (updated) replaceFile(join(root, config.file), updated);
  } catch (error) {
    // Should this fail too, the scratch folder stays, with the originals in it.
    for (const step of undo.reverse()) step();
    discard(root, scratch);
    throw error;
  }
  discard(root, scratch);
}

/** Does what a process that died had left to do. */
export function finishLanding(root: string, landing: Landing): void {
  if (!exists(root, landing.scratch)) return;
  // Each rename either fills or empties a place in the scratch folder, which nothing else touches.
  const isToDo = ({ from, to }: Landing['renames'][number]): boolean =>
    parentOf(from) === landing.scratch ? exists(root, from) : !exists(root, to);
  const isLanded = landing.renames.every(({ from }) => parentOf(from) !== landing.scratch || !exists(root, from));
  land(root, { ...landing, renames: isLanded ? [] : landing.renames.filter(isToDo) });
}

export function discard(root: string, scratch: string): void {
  rmSync(join(root, scratch), { recursive: true, force: true });
}

function exists(root: string, path: string): boolean {
  return lstatSync(join(root, path), { throwIfNoEntry: false }) !== undefined;
}
