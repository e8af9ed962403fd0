import { baseName, pathBelow } from '../skills/paths';
import { readSkill, type SkillReading, unreadable } from '../skills/read-skill';
import type { SkillContext } from '../skills/skill';
import { byCodePoint } from '../skills/text';
import type { FileTree, Problem } from './file-tree';
import { openFolder } from './folder-tree';
import { foldersAbove, type LocatedSkill, locateSkills, overLimit, relativeTo } from './locate-skills';

export interface FoundSkill extends SkillReading {
  /** Relative to the root, with "/"; "." for the root itself. */
  folder: string;
}

export interface FoundSkills {
  /** Sorted by folder. */
  skills: FoundSkill[];
  problems: Problem[];
  links?: readonly string[];
}

/** Reads every skill at any depth below `root`. Finding none is not a problem here. */
export function findSkills(root: string, context: SkillContext = {}): FoundSkills {
  return readTree(openFolder(root), context);
}

/** Reads one skill again. If it is gone or past a limit, its report says so. */
export function readSkillFolder(root: string, folder: string, context: SkillContext = {}): FoundSkill {
  const tree = openFolder(root, folder);
  const located = { folder, files: tree.paths.map((path) => relativeTo(folder, path)).sort(byCodePoint) };
  const excess = excessOf(tree, located);
  return excess ? { folder, ...unreadable([], 'too-large', excess) } : readLocated(tree, located, context);
}

/** Reads the skills of a tree, or `only` the one in that folder. */
export function readTree(tree: FileTree, context: SkillContext = {}, only?: string): FoundSkills {
  const skills: FoundSkill[] = [];
  const problems: Problem[] = [];
  for (const located of locateSkills(tree.paths)) {
    if (only !== undefined && located.folder !== only) continue;
    const excess = excessOf(tree, located);
    if (excess) problems.push({ path: located.folder, code: 'too-large', message: excess });
    else skills.push(readLocated(tree, located, context));
  }
  return {
    skills,
    problems: [...problems, ...hiddenSkills(tree, new Set(skills.map(({ folder }) => folder)))],
    links: tree.links,
  };
}

/** What was skipped outside the folders of the skills found, and may have been a skill. */
export function hiddenSkills(tree: FileTree, found: ReadonlySet<string>): Problem[] {
  return tree.skipped
    .filter(({ path, hidesSkill }) => hidesSkill && !foldersAbove(path).some((folder) => found.has(folder)))
    .map(({ path, code, message }) => ({ path, code, message }));
}

export function excessOf(tree: FileTree, located: LocatedSkill): string | undefined {
  return overLimit(located, (path) => tree.stat(path)?.size ?? 0);
}

export function readLocated(
  tree: FileTree,
  { folder, files }: LocatedSkill,
  context: SkillContext,
  folderName = folder === '.' ? tree.name : baseName(folder),
): FoundSkill {
  const reading = readSkill({ folderName, files, read: (path) => tree.read(pathBelow(folder, path)) }, context);
  for (const { path, code, message } of tree.skipped) {
    if (folder !== '.' && !path.startsWith(`${folder}/`)) continue;
    const file = relativeTo(folder, path);
    reading.report.diagnostics.push({
      code,
      severity: 'warning',
      message,
      file,
      line: 1,
      column: 1,
      endLine: 1,
      endColumn: 1,
    });
  }
  return { folder, ...reading };
}
