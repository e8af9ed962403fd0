import { lstatSync } from 'node:fs';
import { baseName, isClutter, looksLikeSkillFile, parentOf } from '../skills/paths';
import type { SkillContext } from '../skills/skill';
import { byCodePoint } from '../skills/text';
import { type FoundSkills, findSkills, readTree } from './find-skills';
import { openFolder } from './folder-tree';
import { foldersAbove } from './locate-skills';

/** What `findSkills` would give now, from searching again only where something changed. */
export function updateSkills(
  root: string,
  earlier: FoundSkills,
  changed: readonly string[],
  context: SkillContext,
): FoundSkills {
  const known = new Set([...earlier.skills.map(({ folder }) => folder), ...earlier.problems.map(({ path }) => path)]);
  // What a link leads to may have changed under another name.
  const linksInSkills = (earlier.links ?? []).filter((link) => foldersAbove(link).some((folder) => known.has(folder)));
  const regions = new Set(
    [...changed, ...linksInSkills]
      .filter((path) => !path.split('/').some(isClutter))
      .map(
        (path) =>
          foldersAbove(path).findLast((folder) => known.has(folder)) ??
          (looksLikeSkillFile(baseName(path)) ? parentOf(path) : path),
      ),
  );
  if (regions.has('.')) return findSkills(root, context);

  const isBelow = (path: string): boolean => foldersAbove(path).some((folder) => regions.has(folder));
  const isStale = (path: string): boolean => regions.has(path) || isBelow(path);
  const outermost = [...regions]
    .filter((region) => !isBelow(region))
    .map((region) => ({ region, kind: kindOf(`${root}/${region}`) }));
  // Whether a link counts depends on what lies around it.
  if (outermost.some(({ kind }) => kind === 'link')) return findSkills(root, context);
  const fresh = outermost
    .filter(({ kind }) => kind === 'folder')
    .map(({ region }) => readTree(openFolder(root, region), context));
  return {
    skills: [...earlier.skills.filter(({ folder }) => !isStale(folder)), ...fresh.flatMap(({ skills }) => skills)].sort(
      (a, b) => byCodePoint(a.folder, b.folder),
    ),
    problems: [...earlier.problems.filter(({ path }) => !isStale(path)), ...fresh.flatMap(({ problems }) => problems)],
    links: [...(earlier.links ?? []).filter((link) => !isStale(link)), ...fresh.flatMap(({ links = [] }) => links)],
  };
}

function kindOf(place: string): 'folder' | 'link' | 'other' {
  try {
    const stats = lstatSync(place);
    return stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : 'other';
  } catch {
    return 'other';
  }
}
