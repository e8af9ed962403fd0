import type { ModelRequest } from '../../trace/request';
import { chooseSkill } from './choose-skill';
import { chooseSteps } from './choose-steps';
import { followSkill } from './follow-skill';
import { type LoadedSkill, loadedSkill } from './loaded-skill';
import { code } from './markdown';
import { mentionsOf } from './mentions';
import { type Move, say } from './move';
import type { Question } from './question';
import { quoteError } from './quote-result';
import { rankSkills, type SkillSummary } from './ranking';
import { readCatalogue } from './read-catalogue';
import { currentTask, type Task } from './task';
import { type Toolbox, toolboxOf } from './toolbox';
import { type Exchange, hasFailed, type Turn, turnsOf } from './turns';
import { kindOf } from './value-kinds';

interface Chat {
  system: string;
  toolbox: Toolbox;
  turns: Turn[];
}

export function nextMove({ system, tools, messages }: ModelRequest): Move {
  const toolbox = toolboxOf(tools);
  const chat: Chat = { system, toolbox, turns: turnsOf(messages) };
  const task = currentTask(chat.turns, (reply, asked, earlier) => isNewRequest(reply, asked, earlier, chat));
  if (task.isCancelled) return say('All right, I have left that.');

  // Whether the simulator made it or the person forced it, a load in this turn settles the choice.
  const load = chat.turns.at(-1)?.exchanges.findLast(({ name }) => name === toolbox.nameOf('load_skill'));
  if (load) {
    const skill = loadedSkill(load.result);
    if (skill) return followSkill(skill, task, toolbox);
    if (hasFailed(load)) return say(quoteError(load));
    return say(`${code(String(load.args.skill_name))} was unloaded before I could follow it.`);
  }

  const choice = task.skill ? { name: task.skill } : chooseSkill(task, system, toolbox);
  if (!('name' in choice)) return choice;
  const skill = loadedEarlier(choice.name, chat);
  if (skill && (task.skill || !mayHaveChanged(skill, choice, task, chat))) return followSkill(skill, task, toolbox);
  if (toolbox.find('load_skill')) return { call: toolbox.nameOf('load_skill'), args: { skill_name: choice.name } };
  return say(
    `${code(choice.name)} fits, but ${code(toolbox.nameOf('load_skill'))} is not on offer, so I cannot load it.`,
  );
}

function exchangesOf(tool: string, { turns, toolbox }: Chat): Exchange[] {
  return turns.flatMap(({ exchanges }) => exchanges.filter(({ name }) => name === toolbox.nameOf(tool)));
}

function loadedEarlier(name: string, chat: Chat): LoadedSkill | undefined {
  const load = exchangesOf('load_skill', chat).findLast(({ args }) => args.skill_name === name);
  return load && loadedSkill(load.result);
}

/** A reply to a question is a new request if it is for another skill, or for another step of the same. */
function isNewRequest({ prompt, exchanges: [first] }: Turn, asked: Question, task: Task, chat: Chat): boolean {
  // Once the simulator has acted on a reply, its first call shows what it made of it.
  if (first?.name === chat.toolbox.nameOf('list_skills')) return true;
  if (first?.name === chat.toolbox.nameOf('load_skill') && first.args.skill_name !== asked.skill) return true;
  if (!/\S\s+\S/.test(prompt) || kindOf({ name: asked.parameter, required: true }).isFreeText) return false;

  const listing = exchangesOf('list_skills', chat).at(-1);
  const [best] = rankSkills(prompt, readCatalogue(listing ? listing.result.result : chat.system));
  if (!best?.fits) return false;
  const skill = loadedEarlier(asked.skill, chat);
  if (best.name !== asked.skill || !skill) return true;
  const mentions = mentionsOf(skill);
  const planned = chooseSteps(skill, mentions, task.prompt, chat.toolbox);
  return chooseSteps(skill, mentions, prompt, chat.toolbox).some((step) => !planned.includes(step));
}

/** An author who asks the same again has probably edited the skill. Revalidation names it in the instruction. */
function mayHaveChanged(
  skill: LoadedSkill,
  listed: Partial<SkillSummary>,
  task: Task,
  { turns, system }: Chat,
): boolean {
  const isRepeat = turns.slice(0, -1).some(({ prompt }) => prompt.trim() === task.prompt);
  return isRepeat || system.includes(`"${skill.name}"`) || listed.description?.trim() !== skill.description;
}
