import type { Skill } from '../skills/skill';
import { UserError } from '../user-error';
import { findSkills } from '../workspace/find-skills';
import { workspaceRoot } from '../workspace/workspace-root';

/** Reads every skill at any depth below a folder. Throws if there is none, or if one cannot be used. */
export function loadSkills(folder: string, options: { snakeCaseNames?: boolean } = {}): Skill[] {
  const { skills, problems } = findSkills(workspaceRoot(folder), options);
  const faults = [
    ...problems.map(({ path, message }) => `${path}: ${message}`),
    ...skills
      .filter(({ skill }) => !skill)
      .map(
        ({ folder, report }) =>
          `${folder}: ${report.diagnostics.find(({ severity }) => severity === 'error')?.message}`,
      ),
  ];
  if (faults.length > 0)
    throw new UserError('invalid', `Some skills in ${folder} cannot be used.\n${faults.join('\n')}`);
  if (skills.length === 0) throw new UserError('not_found', `There is no SKILL.md in ${folder}, at any depth.`);
  return skills.flatMap(({ skill }) => skill ?? []);
}
