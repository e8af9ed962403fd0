import type { SkillReport } from '../../skills/diagnostic';
import { pathBelow } from '../../skills/paths';
import { UserError } from '../../user-error';
import { readSkillFolder } from '../find-skills';
import { openFolder } from '../folder-tree';
import type { PackableSkill } from './pack-skill';

/** The skill in a folder below `root`, as it is on disk now. One that cannot be played is refused. */
export function packableFolder(root: string, folder: string): PackableSkill & { report: SkillReport } {
  const { report } = readSkillFolder(root, folder);
  const name = playableName(report);
  const tree = openFolder(root, folder);
  return {
    name,
    report,
    files: report.files,
    read: (path) => tree.read(pathBelow(folder, path)),
    isExecutable: (path) => tree.stat(pathBelow(folder, path))?.executable === true,
  };
}

export function playableName({ usable, name, diagnostics }: SkillReport): string {
  if (usable && name) return name;
  const cause = diagnostics.find(({ severity }) => severity === 'error')?.message;
  throw new UserError('invalid', `The skill cannot be exported. ${cause}`);
}
