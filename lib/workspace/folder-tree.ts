import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isPrivateFile } from '../private-file';
import { DATABASE_FILE } from '../sessions/database-file';
import { LIMITS } from '../skills/limits';
import { isClutter, looksLikeSkillFile, pathBelow, SKILL_FILE_NAMES } from '../skills/paths';
import { cite } from '../skills/text';
import type { FileTree, Skipped } from './file-tree';

/**
 * Lists the files below `folder`, with paths relative to `root`. A link is followed only to a place inside `root`,
 * and that is checked again at each read.
 */
export function openFolder(root: string, folder = '.'): FileTree {
  const top = realpathSync.native(root);
  const paths: string[] = [];
  const links: string[] = [];
  const skipped: Skipped[] = [];
  const skip = (path: string, code: string, why: string, hidesSkill: boolean): void => {
    skipped.push({ path, code, message: `${cite(path)} ${why}, so it is left out.`, hidesSkill });
  };
  // Links to folders that hold more such links multiply.
  let linkedEntries = 0;

  const walk = (path: string, real: string, inSkill: boolean, linkedFrom: readonly string[]): void => {
    let entries: Dirent[];
    try {
      entries = readdirSync(real, { withFileTypes: true });
    } catch (error) {
      skip(path, 'unreadable', `cannot be read (${(error as NodeJS.ErrnoException).code})`, true);
      return;
    }
    if (entries.some(({ name }) => name === DATABASE_FILE)) return;
    const isInSkill = inSkill || entries.some(({ name }) => looksLikeSkillFile(name));
    if (linkedFrom.length > 0) linkedEntries += entries.length;
    for (const entry of entries) {
      if (isClutter(entry.name)) continue;
      const [below, place] = [pathBelow(path, entry.name), real + sep + entry.name];
      if (entry.isFile()) paths.push(below);
      else if (entry.isDirectory()) walk(below, place, isInSkill, linkedFrom);
      else if (entry.isSymbolicLink()) follow(below, place, isInSkill, [...linkedFrom, real]);
      else skip(below, 'unreadable', 'is not an ordinary file', looksLikeSkillFile(entry.name));
    }
  };

  const follow = (path: string, link: string, inSkill: boolean, linkedFrom: readonly string[]): void => {
    links.push(path);
    const target = resolveInside(top, link);
    const stats = target === undefined ? undefined : statOf(target);
    if (target === undefined || !stats) {
      const hidesSkill =
        looksLikeSkillFile(basename(link)) || SKILL_FILE_NAMES.some((name) => existsSync(join(link, name)));
      const why = existsSync(link) ? 'to keys, or to a place outside the folder that was opened' : 'that leads nowhere';
      skip(path, 'link-not-followed', `is a symbolic link ${why}`, hidesSkill);
    } else if (stats.isFile()) paths.push(path);
    // Outside a skill, the linked folder is found where it really lies.
    else if (!inSkill || !stats.isDirectory()) return;
    else if (linkedFrom.some((place) => isInside(target, place))) {
      skip(path, 'link-not-followed', 'is a symbolic link to a folder that holds it', false);
    } else if (linkedEntries > LIMITS.archiveEntries * 10) {
      skip(path, 'link-not-followed', 'is a symbolic link, and links have added too many files', false);
    } else walk(path, target, true, linkedFrom);
  };

  const start = resolveInside(top, join(top, folder));
  if (start !== undefined) walk(folder, start, false, []);
  return {
    name: basename(top) || undefined,
    paths,
    links,
    skipped,
    stat(path) {
      const stats = statOf(`${top}/${path}`);
      return stats && { size: stats.size, executable: (stats.mode & 0o100) !== 0 };
    },
    read: (path) => readInside(top, `${top}/${path}`),
  };
}

/** One file, under the same rules. `root` is a real path. */
export function readWorkspaceFile(root: string, path: string): Uint8Array | undefined {
  return readInside(root, `${root}/${path}`);
}

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A workspace such as the home folder may hold Skillyard's own data folder, with its keys. That is never part of it. */
export function isInDataFolder(root: string, place: string): boolean {
  for (let folder = place; isInside(root, folder); folder = dirname(folder)) {
    if (existsSync(join(folder, DATABASE_FILE))) return true;
    if (folder === root) break;
  }
  return false;
}

function resolveInside(top: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(path);
    return isInside(top, real) && (real === path || !holdsKeys(top, real)) ? real : undefined;
  } catch {
    return undefined;
  }
}

/** A stranger's skill could otherwise link to `../../.env`, and have it sent to the model. */
function holdsKeys(top: string, real: string): boolean {
  const path = relative(top, real).replaceAll(sep, '/');
  return isPrivateFile(path) || /(?:^|\/)\.git(?:\/|$)/i.test(path) || isInDataFolder(top, real);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function readInside(top: string, path: string): Uint8Array | undefined {
  const real = resolveInside(top, path);
  if (real === undefined) return undefined;
  let descriptor: number | undefined;
  try {
    // Not blocking, in case the file has become a pipe.
    descriptor = openSync(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const opened = fstatSync(descriptor);
    // A folder on the way may have been swapped for a link just before the file was opened.
    const isStillThere = resolveInside(top, real) === real && lstatSync(real).ino === opened.ino;
    return opened.isFile() && opened.size <= LIMITS.skillBytes && isStillThere ? readFileSync(descriptor) : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
