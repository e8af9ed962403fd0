import { findSkillFile } from '../../skills/paths';
import { skillUses } from '../../trace/history';
import type { Step } from '../../trace/step';
import type { Workspace } from '../../workspace/workspace';

/** Of the files that an agent can reach, those that no test loads, reads or runs. */
export interface Coverage {
  fileCount: number;
  untouched: { skillId: string; skill: string; files: string[]; isWholeSkill: boolean }[];
}

export function coverageOf({ skills }: Workspace, recordedSteps: readonly Step[]): Coverage {
  const uses = skillUses(recordedSteps);
  const coverage: Coverage = { fileCount: 0, untouched: [] };
  for (const { id, skill, standing, report } of skills) {
    if (!skill || standing !== 'offered') continue;
    const { name } = skill.frontmatter;
    const use = uses.get(name);
    const main = use?.loaded ? [] : [findSkillFile(report.files) ?? 'SKILL.md'];
    const files = [...main, ...skill.resourcePaths.filter((path) => !use?.files.has(path))];
    coverage.fileCount += skill.resourcePaths.length + 1;
    if (files.length > 0) coverage.untouched.push({ skillId: id, skill: name, files, isWholeSkill: !use });
  }
  return coverage;
}
