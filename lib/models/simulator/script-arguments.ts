import type { JsonObject } from '../../trace/event';
import type { LoadedSkill } from './loaded-skill';
import type { Mention } from './mentions';
import { type Parameter, typedValue } from './parameter';
import { parametersOfSource, subcommandsOf } from './script-source';
import { parametersOfUsage } from './usage-line';
import { spaced, stemsOf } from './words';

const INTERPRETER = /\b(?:python3?|bash|sh|run(?: --script)?|node) +["']?$/;

/** The command line that the body gives for a script: at this mention, or else at its first that has one. */
function usageOf(mention: Mention, all: Mention[]): string | undefined {
  const same = all.filter(({ target }) => target === mention.target);
  const nearby = same.filter(
    ({ passage }) => passage.heading === mention.passage.heading && passage.lead === mention.passage,
  );
  const usages = [mention, ...nearby, ...same].map(commandLineOf).filter((usage) => usage !== undefined);
  const first = usages.find((usage) => !/^\s*(?:--help|-h)\b/.test(usage));
  // Prose may name only the option that it is about. An example with the same option has the rest.
  const option = first && /^\s*(--[\w-]+)\s*$/.exec(first)?.[1];
  return (option && usages.find((usage) => usage !== first && usage.split(/\s+/).includes(option))) || first;
}

/** What follows the script's name in a code block, in inline code or in prose; empty if it is shown run bare. */
function commandLineOf({ passage, before, after, later }: Mention): string | undefined {
  const tail = [after, ...later].join(' ');
  const rest = tail.replace(/^["']/, '');
  if (passage.kind === 'code') return /^\s*[^\s#]/.test(rest) || INTERPRETER.test(before) ? rest : undefined;
  const isInCode = before.split('`').length % 2 === 0;
  const inline = isInCode ? rest.slice(0, Math.max(0, rest.indexOf('`'))) : '';
  if (inline.trim()) return inline;
  if (!isInCode && /^ +(?:--?\w|<)/.test(tail))
    return /^(?: +(?:--?[\w-]+|<[^>]*>|"[^"]*"|[A-Z_]+\b))+/.exec(tail)?.[0];
  return isInCode && /`[^`]*\b(?:python3?|bash|sh) +$/.test(before) && !/`--?\w/.test(tail) ? '' : undefined;
}

/** Whether the body says enough about a script's arguments that its source need not be read. */
export function isExplained(mention: Mention, all: Mention[], skill: LoadedSkill): boolean {
  const usage = usageOf(mention, all);
  if (usage === undefined)
    return /\b(?:no|without(?: any)?) (?:arguments|args|parameters|options)\b/i.test(mention.passage.text);
  return parametersOfUsage(usage, isLiteralFor(skill)).every(
    ({ name, preset }) => preset || !/^(?:argument \d+|.)$/.test(name),
  );
}

function isLiteralFor(skill: LoadedSkill, source = ''): (value: string) => boolean {
  // With state injection, the values in the body are the person's own.
  return (value) =>
    skill.injectsState ||
    skill.resources.includes(value) ||
    (/^[a-z][\w-]*$/.test(value) && new RegExp(`["']${value}["']|\\b${value}[)|]`).test(source));
}

export function scriptParameters(
  mention: Mention,
  all: Mention[],
  skill: LoadedSkill,
  prompt: string,
  source?: string,
): Parameter[] {
  const usage = usageOf(mention, all);
  const shown = usage === undefined ? undefined : parametersOfUsage(usage, isLiteralFor(skill, source));
  if (source === undefined) return shown ?? namedInProse(mention);

  const asked = stemsOf(prompt);
  const subcommands = subcommandsOf(source);
  const subcommand =
    subcommands.find((name) => [...stemsOf(spaced(name))].some((stem) => asked.has(stem))) ??
    shown?.find(({ isFixed }) => isFixed)?.name;
  const declared = parametersOfSource(source, subcommand);
  if (!shown) return declared.length > 0 ? declared : namedInProse(mention);
  if (declared.length === 0 || (subcommands.length === 0 && shown.some(({ isFixed }) => isFixed))) return shown;

  // The source has the names; the body's example shows what is needed, and what values look like.
  const positionals = shown.filter(({ flag }) => !flag);
  return declared.map((parameter) => {
    const twin = parameter.flag ? shown.find(({ flag }) => flag === parameter.flag) : positionals.shift();
    const required = parameter.required || Boolean(twin?.required);
    return { ...parameter, required, example: twin?.example, preset: parameter.preset ?? twin?.preset };
  });
}

/** As in "with the `city` argument", or "passing `--city`". */
function namedInProse({ after, later }: Mention): Parameter[] {
  const found = [after, ...later].join(' ').matchAll(/--([\w-]+)|[`'"](\w+)[`'"] (?:argument|parameter|option)/g);
  return [...found].map(([, option, word]) => ({
    name: option ?? word ?? '',
    flag: `--${option ?? word}`,
    required: true,
  }));
}

/** The arguments of `run_skill_script`: an object where all are long options with one value, else the whole argv. */
export function scriptArguments(values: Map<Parameter, string>): JsonObject {
  const given = [...values];
  if (given.length === 0) return {};
  const isSimple = ([{ flag, type }, value]: [Parameter, string]): boolean =>
    Boolean(flag?.startsWith('--')) && !['boolean', 'list', 'numbers'].includes(type ?? '') && !/^-\D/.test(value);
  if (given.every(isSimple))
    return { args: Object.fromEntries(given.map(([{ flag = '' }, value]) => [flag.slice(2), value])) };
  return { args: given.flatMap(([parameter, value]) => argvOf(parameter, value)) };
}

function argvOf(parameter: Parameter, value: string): string[] {
  const { flag, type } = parameter;
  if (type === 'boolean') return flag && typedValue(parameter, value) ? [flag] : [];
  const words =
    type === 'list' || type === 'numbers' ? (typedValue(parameter, value) as unknown[]).map(String) : [value];
  // Apart, a value that starts with a dash would be taken for an option.
  if (flag?.startsWith('--') && /^-\D/.test(value)) return [`${flag}=${value}`];
  return flag ? [flag, ...words] : words;
}
