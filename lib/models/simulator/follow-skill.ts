import { chooseSteps } from './choose-steps';
import { excerptOf } from './excerpt';
import { fillParameters } from './fill-parameters';
import type { LoadedSkill } from './loaded-skill';
import { blockQuote, code, listed } from './markdown';
import { type Mention, mentionsOf } from './mentions';
import { type Move, say } from './move';
import { type Parameter, parametersOfSchema, typedValue } from './parameter';
import { questionFor } from './question';
import { quoteResult } from './quote-result';
import { isExplained, scriptArguments, scriptParameters } from './script-arguments';
import { promptsOf, type Task } from './task';
import type { Toolbox } from './toolbox';
import { type Exchange, hasFailed } from './turns';
import { stemsOf } from './words';

interface Situation {
  skill: LoadedSkill;
  mentions: Mention[];
  task: Task;
  toolbox: Toolbox;
  /** The steps taken so far. */
  done: Exchange[];
}

const TOOL_FOR = { file: 'load_skill_resource', script: 'run_skill_script' } as const;

/** The next step of the skill that has not been taken, or the answer once all have. */
export function followSkill(skill: LoadedSkill, task: Task, toolbox: Toolbox): Move {
  const mentions = withUnmentionedTools(mentionsOf(skill), skill);
  const situation: Situation = { skill, mentions, task, toolbox, done: [] };
  const steps = stepsFor(situation);
  const taken: Mention[] = [];
  const notes: string[] = [];
  let question: string | undefined;
  const quotes = (): string[] =>
    situation.done.map((exchange, n) => quoteResult(taken[n]?.kind ?? 'tool', exchange, promptsOf(task).join('\n')));

  for (const step of steps) {
    const tool = toolOf(step);
    const exchange = resultOf(tool, step, situation);
    if (exchange) {
      situation.done.push(exchange);
      taken.push(step);
      if (hasFailed(exchange)) return say(`I followed ${code(skill.name)}, and stopped at an error.`, ...quotes());
    } else if (!toolbox.find(tool)) {
      notes.push(whyNot(step, toolbox));
    } else if (step.kind === 'file') {
      return read(step, situation);
    } else if (!question) {
      const move = step.kind === 'script' ? runScript(step, situation) : callTool(step, situation);
      if ('call' in move) return move;
      // The files are still read first: they may be all that the person wanted.
      question = move.say;
    }
  }
  if (question) return say(...quotes(), ...notes, question);
  if (taken.length > 0) return say(`I followed ${code(skill.name)}.`, ...quotes(), ...notes);
  return say(`I loaded ${code(skill.name)}.`, ...notes, ...quoteBody(situation, steps.length > 0));
}

function stepsFor({ skill, mentions, task, toolbox }: Situation): Mention[] {
  const plans = promptsOf(task).map((prompt) => chooseSteps(skill, mentions, prompt, toolbox));
  // "And in Oslo?" picks no step of its own, and so repeats those of the prompt before.
  const usual = task.previous ? chooseSteps(skill, mentions, '', toolbox) : [];
  const steps = plans.find((plan) => plan.some((step) => !usual.includes(step))) ?? plans[0] ?? [];
  // A file that the skill lacks ends the turn, so it is tried last.
  const isLacking = ({ kind, target }: Mention): boolean => kind === 'file' && !skill.resources.includes(target);
  return steps.toSorted((a, b) => Number(isLacking(a)) - Number(isLacking(b)));
}

/** A tool that the body does not name is chosen by its own name and description, like a row of a table. */
function withUnmentionedTools(mentions: Mention[], { tools }: LoadedSkill): Mention[] {
  const unnamed = tools.filter((tool) => !mentions.some(({ target }) => target === tool));
  const row = (target: string): Mention => ({
    kind: 'tool',
    target,
    passage: { text: '', kind: 'row', heading: '' },
    before: '',
    after: '',
    earlier: [],
    later: [],
  });
  return [...mentions, ...unnamed.map(row)];
}

function toolOf({ kind, target }: Mention): string {
  return kind === 'tool' ? target : TOOL_FOR[kind];
}

function resultOf(tool: string, { kind, target }: Mention, { skill, task, toolbox }: Situation): Exchange | undefined {
  return task.exchanges.findLast(
    ({ name, args }) =>
      name === toolbox.nameOf(tool) &&
      (kind === 'tool' || (args.skill_name === skill.name && args.file_path === target)),
  );
}

function read({ target }: Mention, { skill, toolbox }: Situation): Move {
  return { call: toolbox.nameOf(TOOL_FOR.file), args: { skill_name: skill.name, file_path: target } };
}

function runScript(step: Mention, situation: Situation): Move {
  const { skill, mentions, task, toolbox } = situation;
  const call = toolbox.nameOf(TOOL_FOR.script);
  const file = { skill_name: skill.name, file_path: step.target };
  // The toolset will refuse it whatever its arguments are, and its error says why.
  if (!skill.resources.includes(step.target) || !/\.(?:py|sh|bash)$/i.test(step.target)) return { call, args: file };

  const reading = resultOf(TOOL_FOR.file, step, situation);
  if (!reading && toolbox.find(TOOL_FOR.file) && !isExplained(step, mentions, skill)) return read(step, situation);
  if (reading && hasFailed(reading)) return say(quoteResult('file', reading, task.prompt));
  const source = reading && String(reading.result.content ?? '');
  const said = [task.prompt, ...task.answers.map(({ text }) => text)].join('\n');
  const parameters = scriptParameters(step, mentions, skill, said, source);
  return withValues(step, parameters, situation, (values) => ({ call, args: { ...file, ...scriptArguments(values) } }));
}

function callTool(step: Mention, situation: Situation): Move {
  const { toolbox } = situation;
  const parameters = parametersOfSchema(toolbox.find(step.target)?.parameters ?? {});
  return withValues(step, parameters, situation, (values) => ({
    call: toolbox.nameOf(step.target),
    args: Object.fromEntries([...values].map(([parameter, value]) => [parameter.name, typedValue(parameter, value)])),
  }));
}

function withValues(
  { kind, target }: Mention,
  parameters: Parameter[],
  { skill, task, done }: Situation,
  act: (values: Map<Parameter, string>) => Move,
): Move {
  const values = fillParameters(parameters, task, done, stemsOf(`${skill.name} ${skill.description} ${target}`));
  const missing = parameters.filter((parameter) => parameter.required && !values.has(parameter));
  return missing.length > 0
    ? say(questionFor(skill.name, kind === 'tool' ? 'call' : 'run', target, missing))
    : act(values);
}

function whyNot({ kind, target }: Mention, toolbox: Toolbox): string {
  if (kind === 'tool')
    return `It calls for the tool ${code(target)}, which is not on offer. Is it defined, and not filtered out?`;
  const verb = kind === 'file' ? 'read' : 'run';
  return `It says to ${verb} ${code(target)}, but ${code(toolbox.nameOf(TOOL_FOR[kind]))} is not on offer, so I could not.`;
}

function quoteBody({ skill, mentions, task }: Situation, hadSteps: boolean): string[] {
  if (!skill.body.trim()) return ['It has no instructions.'];
  const { text, isWhole } = excerptOf(skill.body, task.prompt);
  const targets = [...new Set(mentions.map(({ target }) => target))];
  const named = listed([
    ...targets.slice(0, 6).map(code),
    ...(targets.length > 6 ? [`${targets.length - 6} more`] : []),
  ]);
  return [
    `A language model would take it from here. I can only quote ${isWhole ? 'its instructions' : 'the closest part of its instructions'}:`,
    blockQuote(text),
    ...(targets.length > 0 && !hadSteps ? [`It also names ${named}, for steps that do not match your words.`] : []),
  ];
}
