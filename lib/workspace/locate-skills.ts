import { formatCount, formatMib, LIMITS } from '../skills/limits';
import {
  baseName,
  findSkillFile,
  isInResourceFolder,
  looksLikeSkillFile,
  parentOf,
  pathBelow,
  SKILL_FILE_NAMES,
} from '../skills/paths';
import { byCodePoint } from '../skills/text';

export interface LocatedSkill {
  /** "." for the top. */
  folder: string;
  /** Relative to the folder, sorted. */
  files: string[];
}

/** The folders above a path, the nearest first, and "." last. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== '.'; folders.push(folder)) folder = parentOf(folder);
  return folders;
}

export function relativeTo(folder: string, path: string): string {
  return folder === '.' ? path : path.slice(folder.length + 1);
}

/**
 * Groups paths into skills, sorted by folder. A skill inside another is listed too, unless it is among the other's
 * references, assets or scripts, where it is a template or an example.
 */
export function locateSkills(paths: readonly string[]): LocatedSkill[] {
  const skills = new Map<string, string[]>();
  const mainFiles = paths.filter((path) => looksLikeSkillFile(baseName(path)));
  for (const path of mainFiles.sort((a, b) => parentOf(a).length - parentOf(b).length || a.length - b.length)) {
    const folder = parentOf(path);
    const outer = foldersAbove(folder).find((above) => skills.has(above));
    const isPartOfOuter =
      outer !== undefined &&
      (isInResourceFolder(relativeTo(outer, path)) || !SKILL_FILE_NAMES.includes(baseName(path)));
    if (!isPartOfOuter) skills.set(folder, []);
  }
  for (const path of paths) {
    for (const folder of foldersAbove(path)) skills.get(folder)?.push(relativeTo(folder, path));
  }
  return [...skills]
    .map(([folder, files]) => ({ folder, files: files.sort(byCodePoint) }))
    .sort((a, b) => byCodePoint(a.folder.replace(/^\.$/, ''), b.folder.replace(/^\.$/, '')));
}

/** A sentence that names the limit, if the skill is past one. */
export function overLimit({ folder, files }: LocatedSkill, sizeOf: (path: string) => number): string | undefined {
  if (files.length > LIMITS.skillFiles) {
    return `The skill has ${formatCount(files.length)} files, and the limit is ${formatCount(LIMITS.skillFiles)}.`;
  }
  const main = findSkillFile(files);
  let total = 0;
  for (const file of files) {
    const size = sizeOf(pathBelow(folder, file));
    if (file === main && size > LIMITS.skillFileBytes) {
      return `${file} is ${formatMib(size)}, and the limit is ${formatMib(LIMITS.skillFileBytes)}.`;
    }
    total += size;
  }
  return total > LIMITS.skillBytes
    ? `The skill is ${formatMib(total)}, and the limit is ${formatMib(LIMITS.skillBytes)}.`
    : undefined;
}
