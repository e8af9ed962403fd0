import { prefixed, SKILL_TOOLS, type SkillToolName, skillToolOf } from '../trace/tool-names';
import { type Agent, findSkill, scriptsOf } from './agent';
import { environmentTools } from './environment/environment-tools';
import { activeSkills } from './lifecycle';
import type { Tool, Turn } from './tool';
import { listSkills } from './tools/list-skills';
import { loadSkill } from './tools/load-skill';
import { loadSkillResource } from './tools/load-skill-resource';
import { runSkillScript, runSkillScriptOrJavascript } from './tools/run-skill-script';
import { searchSkills } from './tools/search-skills';
import { unloadSkill } from './tools/unload-skill';

const BUILT_IN: Record<SkillToolName, { tool: Tool; applies(agent: Agent): boolean }> = {
  list_skills: { tool: listSkills, applies: ({ options }) => options.discovery_mode === 'lazy' },
  load_skill: { tool: loadSkill, applies: () => true },
  load_skill_resource: { tool: loadSkillResource, applies: () => true },
  run_skill_script: { tool: runSkillScript, applies: canRunScripts },
  search_skills: { tool: searchSkills, applies: ({ registry }) => registry !== undefined },
  unload_skill: { tool: unloadSkill, applies: ({ options }) => options.lifecycle !== undefined },
};

/** The tools on offer now, in order, under the names that the model sees. */
export function toolsOnOffer(turn: Turn): Map<string, Tool> {
  const { agent } = turn;
  const { tool_filter: filter, tool_name_prefix: prefix } = agent.options;
  const builtIn = SKILL_TOOLS.map((name) => BUILT_IN[name]).filter(({ applies }) => applies(agent));
  const own = builtIn.map(({ tool }) =>
    tool === runSkillScript && agent.options.javascript ? runSkillScriptOrJavascript : tool,
  );
  const tools = [...own, ...unlockedTools(turn)];
  const kept = tools.filter(({ declaration }) => filter.length === 0 || filter.includes(declaration.name));
  const offered = new Map(kept.map((tool) => [prefixed(tool.declaration.name, prefix), tool]));
  // In ADK these are a toolset of their own, out of reach of the prefix and the filter.
  if (agent.environmentTools) for (const tool of environmentTools) offered.set(tool.declaration.name, tool);
  return offered;
}

function unlockedTools(turn: Turn): Tool[] {
  return activeSkills(turn)
    .flatMap((name) => findSkill(turn.agent, name)?.frontmatter.metadata.adk_additional_tools)
    .filter((name): name is string => typeof name === 'string' && !skillToolOf(name, undefined))
    .flatMap((name) => turn.agent.additionalTools.get(name) ?? []);
}

function canRunScripts({ options, registry, skills }: Agent): boolean {
  if (options.executor === 'none') return false;
  return registry !== undefined || [...skills.values()].some((skill) => scriptsOf(skill).length > 0);
}
