import { checkDefinition } from '../skills/define-skill';
import type { Diagnostic } from '../skills/diagnostic';
import { baseName, findSkillFile } from '../skills/paths';
import type { SkillReading } from '../skills/read-skill';
import type { Skill, SkillContext } from '../skills/skill';
import { byCodePoint } from '../skills/text';
import type { FoundSkill } from './find-skills';
import type { ConfigReading } from './read-config';
import { atTop } from './top-diagnostic';

export interface WorkspaceSkill extends SkillReading {
  /** Its folder, relative to the workspace; `agent.yaml#<n>` for the inline skill at index n of `skills`. */
  id: string;
  source: 'folder' | 'inline' | 'registry';
  /** `unlisted`: left out of `skills` in agent.yaml. `shadowed`: another skill has its name, and came first. */
  standing: 'offered' | 'unlisted' | 'shadowed' | 'broken';
  inlineFiles?: ReadonlyMap<string, Uint8Array>;
}

/** Decides which skills are offered, and in which order. Those that are not stay in the list, with the reason. */
export function lineUp(
  found: readonly FoundSkill[],
  { config, remark }: ConfigReading,
  context: SkillContext,
): { skills: WorkspaceSkill[]; remarks: Diagnostic[] } {
  const remarks: Diagnostic[] = [];
  const { registry } = config.toolset;
  const inRegistry = ({ folder }: FoundSkill): boolean => registry === '.' || `${folder}/`.startsWith(`${registry}/`);
  const registered = registry ? found.filter(inRegistry) : [];
  const local = registry ? found.filter((skill) => !inRegistry(skill)) : found;
  if (registry && registered.length === 0) {
    remarks.push(
      remark(['toolset', 'registry'], 'warning', 'config-empty-registry', `There is no skill in ${registry}.`),
    );
  }

  const byFolder = new Map(found.map((skill) => [skill.folder, skill]));
  const taken = new Set<string>();
  const listed = config.skills?.flatMap((entry, index): WorkspaceSkill[] => {
    if (typeof entry !== 'string') {
      const { files, ...reading } = checkDefinition(entry, context);
      if (!reading.skill) {
        const why = reading.report.diagnostics.find(({ severity }) => severity === 'error')?.message;
        remarks.push(remark(['skills', index], 'warning', 'config-broken-skill', `This skill is left out. ${why}`));
      }
      return [{ ...entryOf({ folder: `agent.yaml#${index}`, ...reading }, 'inline'), inlineFiles: files }];
    }
    const skill = byFolder.get(entry);
    if (!skill)
      remarks.push(
        remark(['skills', index], 'warning', 'config-missing-skill', `There is no skill in the folder ${entry}.`),
      );
    if (!skill || taken.has(entry)) return [];
    taken.add(entry);
    return [entryOf(skill, 'folder')];
  });

  const rest = local.filter(({ folder }) => !taken.has(folder)).map((skill) => entryOf(skill, 'folder'));
  const catalogue = listed ? shadow(listed) : shadow(rest).sort((a, b) => byCodePoint(baseName(a.id), baseName(b.id)));
  const unlisted = listed
    ? rest.map((entry) => (entry.skill ? { ...entry, standing: 'unlisted' as const } : entry))
    : [];
  const kept = registered.filter(({ folder }) => !taken.has(folder)).map((skill) => entryOf(skill, 'registry'));
  return { skills: [...catalogue, ...unlisted, ...shadow(kept, catalogue)], remarks };
}

export function skillsByName(skills: readonly WorkspaceSkill[]): Map<string, Skill> {
  return new Map(
    skills.flatMap(({ skill, standing }) => (skill && standing === 'offered' ? [[skill.frontmatter.name, skill]] : [])),
  );
}

function entryOf({ folder, report, skill }: FoundSkill, source: WorkspaceSkill['source']): WorkspaceSkill {
  return { id: folder, source, standing: skill ? 'offered' : 'broken', report, skill };
}

/** Of skills with one name, the first keeps it. */
function shadow(skills: readonly WorkspaceSkill[], ahead: readonly WorkspaceSkill[] = []): WorkspaceSkill[] {
  const owners = new Map(
    ahead.filter(({ standing }) => standing === 'offered').map(({ id, report }) => [report.name, id]),
  );
  return skills.map((entry) => {
    const { report } = entry;
    const owner = owners.get(report.name);
    if (!entry.skill) return entry;
    if (owner === undefined) {
      owners.set(report.name, entry.id);
      return entry;
    }
    const message = `${owner} has the name "${report.name}" too, and is offered in place of this skill. Rename one of them.`;
    const clash = atTop(findSkillFile(report.files) ?? 'SKILL.md', 'warning', 'name-taken', message);
    return { ...entry, standing: 'shadowed', report: { ...report, diagnostics: [clash, ...report.diagnostics] } };
  });
}
