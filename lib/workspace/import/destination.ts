import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { parentOf } from '../../skills/paths';
import { foldersAbove } from '../locate-skills';
import type { Workspace } from '../workspace';
import type { Destination } from './plan';

/** New skills go where most of the workspace's skills are, else into `skills/` if there is one, else at the top. */
export function destinationOf({ root, configFile, skills }: Workspace): Destination {
  const folders = new Set(skills.filter(({ source }) => source === 'folder').map(({ id }) => id));
  const counts = new Map<string, number>();
  for (const folder of folders) {
    if (folder === '.' || foldersAbove(folder).some((above) => folders.has(above))) continue;
    counts.set(parentOf(folder), (counts.get(parentOf(folder)) ?? 0) + 1);
  }
  const hasSkillsFolder = lstatSync(join(root, 'skills'), { throwIfNoEntry: false })?.isDirectory();
  const isFree =
    !folders.has('skills') && !skills.some(({ id, source }) => source === 'registry' && id.startsWith('skills/'));
  const [mostUsed] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const inUseFirst = skills.toSorted((a, b) => Number(b.standing === 'offered') - Number(a.standing === 'offered'));
  return {
    root,
    configFile,
    parent: mostUsed ?? (hasSkillsFolder && isFree ? 'skills' : '.'),
    skills: inUseFirst.map(({ id, source, report }) => ({
      name: report.name,
      folder: source === 'inline' ? undefined : id,
      inRegistry: source === 'registry',
    })),
  };
}
