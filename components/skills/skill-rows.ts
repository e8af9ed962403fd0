import type { TreeRow } from '@/components/ui/tree';
import { isSuiteFile } from '@/lib/evals/suite-names';
import type { SkillView } from '@/lib/server/api';
import type { Diagnostic } from '@/lib/skills/diagnostic';
import { serious } from './problems';

export type SkillRow = TreeRow & { skill: SkillView } & (
    | { kind: 'skill' }
    | { kind: 'problem'; problem: Diagnostic }
    | { kind: 'file'; file: string }
  );

export function fileKey(skillId: string, file: string): string {
  return `${skillId}\n${file}`;
}

export function matching(skills: SkillView[], filter: string): SkillView[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return skills;
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const byName = new Set(skills.filter(({ name, id }) => has(name ?? id)));
  return [
    ...new Set([...byName, ...skills.filter(({ id, name, description }) => has(`${id} ${name} ${description}`))]),
  ];
}

/** SKILL.md comes first, and the skill's tests last. */
const rankOf = (file: string): number => (file.toLowerCase() === 'skill.md' ? -1 : Number(isSuiteFile(file)));

export function rowsOf(skills: SkillView[], isExpanded: (skill: SkillView) => boolean): SkillRow[] {
  return skills.flatMap((skill): SkillRow[] => {
    const expanded = isExpanded(skill);
    const head: SkillRow = { kind: 'skill', key: skill.id, skill, expanded };
    if (!expanded) return [head];
    const child = { skill, parent: skill.id };
    const files = skill.files.toSorted((a, b) => rankOf(a) - rankOf(b));
    return [
      head,
      ...serious(skill.diagnostics).map(
        (problem, index): SkillRow => ({ ...child, kind: 'problem', key: `${skill.id}\n\n${index}`, problem }),
      ),
      ...files.map((file): SkillRow => ({ ...child, kind: 'file', key: fileKey(skill.id, file), file })),
    ];
  });
}
