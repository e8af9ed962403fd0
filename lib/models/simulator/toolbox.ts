import type { ToolDeclaration } from '../../trace/request';
import { prefixed, SKILL_TOOLS, type SkillToolName } from '../../trace/tool-names';

/** The tools on offer, looked up by their names without any prefix. */
export interface Toolbox {
  nameOf(bareName: SkillToolName | string): string;
  find(bareName: SkillToolName | string): ToolDeclaration | undefined;
}

export function toolboxOf(tools: ToolDeclaration[]): Toolbox {
  // The toolset's own tools come first, so the first name shows the prefix.
  const first = tools[0]?.name ?? '';
  const own = SKILL_TOOLS.find((tool) => first === tool || first.endsWith(`_${tool}`));
  const prefix = own && first.slice(0, Math.max(0, first.length - own.length - 1));
  const nameOf = (bareName: string): string => prefixed(bareName, prefix);
  return { nameOf, find: (bareName) => tools.find(({ name }) => name === nameOf(bareName)) };
}
