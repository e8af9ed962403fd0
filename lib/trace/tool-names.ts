/** The toolset's own tools, without a prefix, in the order in which they are offered. */
export const SKILL_TOOLS = [
  'list_skills',
  'load_skill',
  'load_skill_resource',
  'run_skill_script',
  'search_skills',
  'unload_skill',
] as const;

export type SkillToolName = (typeof SKILL_TOOLS)[number];

export function prefixed(name: string, prefix: string | undefined): string {
  return prefix ? `${prefix}_${name}` : name;
}

/** Which of the toolset's own tools a call names, if any. */
export function skillToolOf(name: string, prefix: string | undefined): SkillToolName | undefined {
  return SKILL_TOOLS.find((tool) => prefixed(tool, prefix) === name);
}
