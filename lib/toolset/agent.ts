import type { McpServer } from '../mcp/server';
import type { Skill } from '../skills/skill';
import type { Tool } from './tool';

export const LIFECYCLE_MODES = ['persistent', 'bounded', 'ephemeral'] as const;

export type LifecycleMode = (typeof LIFECYCLE_MODES)[number];

export interface Lifecycle {
  default_mode: LifecycleMode;
  max_active_skills: number;
  skill_overrides: Record<string, LifecycleMode>;
  revalidate_skills: boolean;
}

/** The `toolset` block of agent.yaml, under ADK's names. */
export interface ToolsetOptions {
  executor: 'code' | 'environment' | 'none';
  skills_folder?: string;
  /** Seconds. */
  script_timeout: number;
  save_output_artifacts: boolean;
  tool_name_prefix?: string;
  tool_filter: string[];
  discovery_mode: 'lazy' | 'eager';
  lifecycle?: Lifecycle;
  /** Lets `run_skill_script` run JavaScript and TypeScript, which ADK does not. */
  javascript?: boolean;
}

/** Everything that a workspace says about its agent. It never changes: an edit makes a new one. */
export interface Agent {
  name: string;
  instruction: string;
  /** By name, in catalogue order. */
  skills: ReadonlyMap<string, Skill>;
  /** Usable by name, but kept out of the catalogue. */
  registry?: ReadonlyMap<string, Skill>;
  additionalTools: ReadonlyMap<string, Tool>;
  options: ToolsetOptions;
  /** Whether it has the shell and file tools. */
  environmentTools?: boolean;
  mcpServers?: readonly McpServer[];
  /** During a turn: why some of those servers' tools are not among `additionalTools`. */
  serverProblems?: readonly string[];
}

export function findSkill(agent: Agent, name: string): Skill | undefined {
  return agent.skills.get(name) ?? agent.registry?.get(name);
}

export function scriptsOf(skill: Skill): string[] {
  return skill.resourcePaths.filter((path) => path.startsWith('scripts/'));
}
