import type { Skill } from '../skills/skill';
import type { Agent, Lifecycle, ToolsetOptions } from '../toolset/agent';
import { UserError } from '../user-error';
import { checkConfig } from '../workspace/read-config';
import { type AdditionalTool, poolTool } from './additional-tools';

/** What agent.yaml would say. */
export interface AgentOptions {
  skills: readonly Skill[];
  /** Each is offered only while a skill that lists it in `adk_additional_tools` is active. */
  additionalTools?: Record<string, AdditionalTool>;
  /** Skills that stay out of the catalogue, and are found with `search_skills`. */
  registry?: readonly Skill[];
  toolset?: Partial<Omit<ToolsetOptions, 'lifecycle'>> & { lifecycle?: Partial<Lifecycle> };
  /** Also offers `Execute`, `ReadFile`, `EditFile` and `WriteFile`. */
  environmentTools?: boolean;
}

export function agentFor({ skills, registry, additionalTools = {}, toolset, environmentTools }: AgentOptions): Agent {
  const config = checkConfig({ toolset });
  return {
    name: config.name,
    instruction: '',
    skills: byName(skills),
    registry: registry && byName(registry),
    additionalTools: new Map(Object.entries(additionalTools).map(([name, tool]) => [name, poolTool(name, tool)])),
    options: config.toolset,
    environmentTools,
  };
}

function byName(skills: readonly Skill[]): Map<string, Skill> {
  if (!Array.isArray(skills) || skills.some((skill) => !skill?.frontmatter))
    throw new UserError('invalid', 'Give a list of skills from loadSkills() or defineSkill().');
  const named = new Map<string, Skill>();
  for (const skill of skills) {
    const { name } = skill.frontmatter;
    if (named.has(name)) throw new UserError('invalid', `Two skills are named ${name}.`);
    named.set(name, skill);
  }
  return named;
}
