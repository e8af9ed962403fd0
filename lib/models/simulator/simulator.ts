import type { ModelRequest } from '../../trace/request';
import { SIMULATOR } from '../catalogue';
import type { Model } from '../model';
import { chooseSkill } from './choose-skill';
import { followSkill } from './follow-skill';
import { type LoadedSkill, loadedSkill } from './loaded-skill';
import { code } from './markdown';
import { type Move, say } from './move';
import { quoteError } from './quote-result';
import { rankSkills, type SkillSummary } from './ranking';
import { readCatalogue } from './read-catalogue';
import { currentTask, type Task } from './task';
import { type Toolbox, toolboxOf } from './toolbox';
import { type Exchange, hasFailed, type Turn, turnsOf } from './turns';
import { kindOf } from './value-kinds';

/** A model that follows rules. Its reply depends on the request alone. */
export const simulator: Model = {
  id: SIMULATOR,
  async generate(request, { signal, stream, onProgress }) {
    signal.throwIfAborted();
    const move = nextMove(request);
    const reply = { finishReason: 'STOP', servedModel: SIMULATOR };
    if ('call' in move) return { ...reply, parts: [{ functionCall: { id: '', name: move.call, args: move.args } }] };
    if (stream) for (const text of move.say.split(/(?<=\n\n)/)) onProgress({ type: 'text', text });
    return { ...reply, parts: [{ text: move.say }] };
  },
};

function nextMove({ system, tools, messages }: ModelRequest): Move {
  const toolbox = toolboxOf(tools);
  const turns = turnsOf(messages);
  const isLoad = ({ name }: Exchange): boolean => name === toolbox.nameOf('load_skill');
  const task = currentTask(turns, (text, skill, parameter) => {
    const forced = turns.findLast(({ prompt }) => prompt.trim() === text)?.exchanges[0];
    if (forced && isLoad(forced) && forced.args.skill_name !== skill) return true;
    return !kindOf({ name: parameter, required: true }).isFreeText && asksForASkill(text, turns, system, toolbox);
  });
  if (task.isCancelled) return say('All right, I have left that.');

  // Whether the simulator made it or the person forced it, a load in this turn settles the choice.
  const load = turns.at(-1)?.exchanges.findLast(isLoad);
  if (load) {
    const skill = loadedSkill(load.result);
    if (skill) return followSkill(skill, task, toolbox);
    return say(
      hasFailed(load)
        ? quoteError(load)
        : `${code(String(load.args.skill_name))} was unloaded before I could follow it.`,
    );
  }

  const choice = task.skill ? { name: task.skill } : chooseSkill(task, system, toolbox);
  if (!('name' in choice)) return choice;
  const earlier = turns
    .flatMap(({ exchanges }) => exchanges)
    .findLast((each) => isLoad(each) && each.args.skill_name === choice.name);
  const skill = earlier && loadedSkill(earlier.result);
  if (skill && (task.skill || !mayHaveChanged(skill, choice, task, turns, system)))
    return followSkill(skill, task, toolbox);
  if (toolbox.find('load_skill')) return { call: toolbox.nameOf('load_skill'), args: { skill_name: choice.name } };
  return say(
    `${code(choice.name)} fits, but ${code(toolbox.nameOf('load_skill'))} is not on offer, so I cannot load it.`,
  );
}

/** A value such as "Oslo" is short, and no request. */
function asksForASkill(text: string, turns: Turn[], system: string, toolbox: Toolbox): boolean {
  if (text.split(/\s+/, 3).length < 3) return false;
  const listing = turns
    .flatMap(({ exchanges }) => exchanges)
    .findLast(({ name }) => name === toolbox.nameOf('list_skills'));
  const [best] = rankSkills(text, readCatalogue(listing ? listing.result.result : system) ?? []);
  return best?.fits === true;
}

/** An author who asks the same again has probably edited the skill. Revalidation names it in the instruction. */
function mayHaveChanged(
  skill: LoadedSkill,
  listed: Partial<SkillSummary>,
  task: Task,
  turns: Turn[],
  system: string,
): boolean {
  const isRepeat = turns.slice(0, -1).some(({ prompt }) => prompt.trim() === task.prompt);
  const isFlagged = system
    .replace(/<available_skills>.*<\/available_skills>/s, '')
    .match(/[\w-]+/g)
    ?.includes(skill.name);
  return isRepeat || isFlagged === true || listed.description?.trim() !== skill.description;
}
