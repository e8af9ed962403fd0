import { UserError } from '../../user-error';
import type { Workspace } from '../workspace';
import { type Package, type PackageFormat, packSkill } from './pack-skill';
import { packableFolder, playableName } from './packable-folder';

/** Packs a skill by its id, whether it is a folder or written inline. */
export function packFromWorkspace({ root, skills }: Workspace, id: string, format: PackageFormat): Package {
  const skill = skills.find((each) => each.id === id);
  if (!skill) throw new UserError('not_found', `The workspace has no skill ${id}.`);
  const { inlineFiles, report } = skill;
  if (!inlineFiles) return packSkill(packableFolder(root, id), format);
  return packSkill({ name: playableName(report), files: report.files, read: (path) => inlineFiles.get(path) }, format);
}
