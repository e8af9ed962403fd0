import { RESOURCE_FOLDERS } from './skill';

/** The names that both tools look for, in their order. */
export const SKILL_FILE_NAMES = ['SKILL.md', 'skill.md'];
const NEAR_SKILL_FILE = /^skill\.md(?:\.txt|\.md)?$/i;

/** The skill's main file among its paths. A misspelt one counts, so that its author hears why tools miss it. */
export function findSkillFile(paths: readonly string[]): string | undefined {
  return SKILL_FILE_NAMES.find((name) => paths.includes(name)) ?? paths.find((path) => NEAR_SKILL_FILE.test(path));
}

export function looksLikeSkillFile(name: string): boolean {
  return NEAR_SKILL_FILE.test(name);
}

/** Starts the name of a file or folder that is being written, until it is whole. */
export const DRAFT_PREFIX = '.skillyard-draft-';

/** A file or folder that is never part of a skill: version control, installed packages, and what Finder leaves. */
export function isClutter(name: string): boolean {
  return /^(?:\.git|node_modules|__MACOSX|\.DS_Store|\._.*)$/is.test(name) || name.startsWith(DRAFT_PREFIX);
}

export function isInResourceFolder(path: string): boolean {
  return RESOURCE_FOLDERS.some((folder) => path.startsWith(`${folder}/`));
}

/** The resource folder that suits these files. */
export function folderFor(files: readonly string[]): (typeof RESOURCE_FOLDERS)[number] {
  if (files.every((file) => /\.(?:py|sh|bash)$/i.test(file))) return 'scripts';
  return files.some((file) => /\.(?:md|txt)$/i.test(file)) ? 'references' : 'assets';
}

export function isPythonCache(path: string): boolean {
  return /(?:^|\/)__pycache__\//.test(path);
}

/** A path from outside, with "/" and no empty or "." part; undefined if it is absolute or could climb out. */
export function safeRelativePath(path: string): string | undefined {
  const parts = path.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  const isUnsafe =
    /^[\\/]|\0/.test(path) || /^[a-z]:/i.test(parts[0] ?? '') || parts.some((part) => /^\.\. *$/.test(part));
  return isUnsafe ? undefined : parts.join('/');
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Equal for two paths that a disk which ignores letter case and the encoding of accents takes for one. */
export function foldPath(path: string): string {
  return path.normalize().toLowerCase();
}

/** "." for a path at the top. */
export function parentOf(path: string): string {
  return path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.';
}

export function pathBelow(folder: string, path: string): string {
  return folder === '.' ? path : path === '.' ? folder : `${folder}/${path}`;
}

/** Where a path is once the file or folder `from` has become `to`. */
export function movedPath(path: string, from: string, to: string): string {
  return `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

export function isArchiveName(path: string): boolean {
  return /\.(?:zip|skill)$/i.test(path);
}
