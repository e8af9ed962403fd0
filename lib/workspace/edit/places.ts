import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { LIMITS } from '../../skills/limits';
import { isClutter, safeRelativePath } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';
import { isInDataFolder, isInside } from '../folder-tree';
import { foldersAbove, relativeTo } from '../locate-skills';

/** Git's folder, under each name that some file system takes for it. */
const GIT_FOLDER = /^(?:\.git[. ]*(?::.*)?|git~1)$/i;

export function exists(place: string): boolean {
  try {
    return lstatSync(place, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return false;
    throw error;
  }
}

export function holdsRepository(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some(
    (entry) => entry.name === '.git' || (entry.isDirectory() && holdsRepository(join(folder, entry.name))),
  );
}

/** Where a path of the workspace lies on disk. It need not exist. If it is a link, this is the link itself. */
export function placeOf(root: string, path: string): string {
  if (!safeRelativePath(path) || path.split('/').some((part) => part === '' || part === '.'))
    throw new UserError('invalid', `${cite(path)} is not a path inside the workspace.`);
  if (path.length > LIMITS.pathLength)
    throw new UserError('too_large', `The path is longer than the limit of ${LIMITS.pathLength} characters.`);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError('unavailable', `The workspace ${root} is gone. It may have been moved or deleted.`);
  const nearest = foldersAbove(path).find((folder) => exists(join(root, folder))) ?? '.';
  return permitted(root, join(realPlace(join(root, nearest), path), relativeTo(nearest, path)), path);
}

/** As `placeOf`, but a link is followed. */
export function targetOf(root: string, path: string): string {
  const place = placeOf(root, path);
  return exists(place) ? permitted(root, realPlace(place, path), path) : place;
}

/** A path that a person typed for something new. */
export function newPath(typed: string): string {
  const path = safeRelativePath(typed);
  if (!path || /[\\/]$/.test(typed))
    throw new UserError('invalid', `${cite(typed)} is not the path of a file inside the workspace.`);
  for (const name of path.split('/')) {
    if (isClutter(name)) throw new UserError('forbidden', `Skillyard leaves ${cite(name)} alone. Choose another name.`);
    if (/[\p{Cc}<>:"|?*]|^ |[. ]$/u.test(name)) {
      const rule = 'Leave out < > : " | ? *, spaces at either end, and a dot at the end.';
      throw new UserError('invalid', `${cite(name)} is not a name that every system takes. ${rule}`);
    }
  }
  return path;
}

function realPlace(place: string, path: string): string {
  try {
    return realpathSync.native(place);
  } catch {
    throw new UserError('forbidden', `${cite(path)} goes through a link that leads nowhere.`);
  }
}

function permitted(root: string, place: string, path: string): string {
  if (!isInside(root, place)) throw new UserError('forbidden', `${cite(path)} leads outside the workspace.`);
  if (
    relative(root, place)
      .split(sep)
      .some((name) => GIT_FOLDER.test(name))
  )
    throw new UserError('forbidden', `${cite(path)} belongs to Git, and Skillyard leaves it alone.`);
  if (isInDataFolder(root, place)) throw new UserError('forbidden', `${cite(path)} is in Skillyard's own data folder.`);
  return place;
}
