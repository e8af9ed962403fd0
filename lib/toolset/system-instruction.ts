import { prefixed, type SkillToolName } from '../trace/tool-names';
import type { Agent } from './agent';
import { catalogueOf } from './catalogue';
import { ENVIRONMENT_INSTRUCTION } from './environment/environment-tools';
import { injectState } from './inject-state';
import { changedSkills } from './lifecycle';
import { skillsFolderOf } from './scripts/environment-executor';
import type { Tool, Turn } from './tool';

interface SystemInstruction {
  text: string;
  /** The part of the text that is the catalogue, if it is there. */
  catalogue: string;
  /** Placeholders of the agent's own instruction that had no value. */
  missing: string[];
}

/** Written from the tools on offer, so that it never names one that the model cannot call. */
export function systemInstruction(turn: Turn, tools: ReadonlyMap<string, Tool>): SystemInstruction {
  const { agent } = turn;
  const mention = (tool: SkillToolName): string | undefined => {
    const name = prefixed(tool, agent.options.tool_name_prefix);
    return tools.has(name) ? `\`${name}\`` : undefined;
  };
  const own = injectState(agent.instruction, turn);
  const catalogue = mention('list_skills') ? '' : catalogueOf(agent.skills);
  const sections = [
    own.text,
    `You are an agent named "${agent.name}".`,
    `You have skills. A skill is a set of instructions for one kind of task. It may come with references to read, assets such as templates, and scripts.${agent.environmentTools ? '' : ' You can reach all of these only through the skill tools.'}`,
    rules(mention, agent)
      .map((rule) => `- ${rule}`)
      .join('\n'),
    agent.environmentTools && ENVIRONMENT_INSTRUCTION,
    catalogue,
    ...changedSkills(turn).map(
      ({ frontmatter, instructions }) =>
        `The skill "${frontmatter.name}" was edited after you loaded it. Follow this text in place of the earlier one:\n\n${instructions}`,
    ),
  ];
  const text = sections.filter(Boolean).join('\n\n');
  return { text: turn.host.mask?.()?.text(text) ?? text, catalogue, missing: own.missing };
}

function rules(mention: (tool: SkillToolName) => string | undefined, { options, environmentTools }: Agent): string[] {
  const [list, load, read] = [mention('list_skills'), mention('load_skill'), mention('load_skill_resource')];
  const [run, search, unload] = [mention('run_skill_script'), mention('search_skills'), mention('unload_skill')];
  const lines = [
    list
      ? `${list} tells you which skills there are.`
      : 'There is no tool to list the skills: they are all given below.',
    search && `If none of them fits, look for more in the registry with ${search}.`,
    load
      ? `When a skill looks relevant to the request, call ${load} with its \`skill_name\` before you answer. Then carry out every one of its steps, in order.`
      : 'There is no tool to load a skill here.',
    load &&
      'Loading a skill is not an answer. Carry on with its steps in the same turn, and never end a turn with an empty reply.',
    read
      ? `${read} reads a skill's own files, under references/, assets/ and scripts/. It is not for files that the user mentions or provides.`
      : "There is no tool to read a skill's files here.",
    run
      ? `${run} runs a script from a skill's scripts/ folder.`
      : !environmentTools &&
        `Scripts cannot be run here${read ? ', only read' : ''}. Never make up what one would print.`,
    run &&
      options.executor === 'environment' &&
      `Each skill has a folder of its own name under ${skillsFolderOf(options)}, which keeps its files between runs. A script starts in its skill's folder.`,
    (read || run) &&
      'If a file or a script gives an error, do not guess at other paths: tell the user what went wrong.',
    unload && `Once a skill's work is finished you may put it away with ${unload}. You never have to.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
