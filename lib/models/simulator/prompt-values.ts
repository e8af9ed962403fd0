import { escapeRegExp } from '../../escape-regexp';
import { type Parameter, typedValue } from './parameter';
import { isNumeric, kindOf, NUMBER, OPENING_NAME, QUOTED, TAKEN } from './value-kinds';
import { isCommon, isStopWord, spaced, stemsOf, wordsOf } from './words';

const MAX_PROMPT = 100_000;
const CALENDAR_WORD =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|week(?:end)?s?|moment|afternoon|evening|january|february|march|april|june|july|august|september|october|november|december)$/i;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/**
 * Finds each parameter's value in a prompt: first those that it names, then by the kind of value. No part of the
 * prompt is used twice. `topic` has the stems of the skill's own words, which are never a value.
 */
export function valuesInPrompt(parameters: Parameter[], prompt: string, topic: Set<string>): Map<Parameter, string> {
  const values = new Map<Parameter, string>();
  // A value cut short would give a wrong result, so the simulator asks instead.
  let rest = prompt.length > MAX_PROMPT ? '' : prompt;

  function take(
    parameter: Parameter,
    patterns: RegExp[],
    tidy: (text: string, pattern: RegExp) => string | undefined,
  ): void {
    for (const pattern of values.has(parameter) ? [] : patterns) {
      for (const match of rest.matchAll(pattern)) {
        const raw = match.slice(1).find(Boolean) ?? '';
        const value = tidy((raw.split(TAKEN)[0] ?? '').trim(), pattern);
        if (!value || typedValue(parameter, value) === undefined) continue;
        const at = Math.max(match.index, match.index + match[0].lastIndexOf(raw));
        const start = match[0].includes(raw) ? at : rest.indexOf(raw, match.index);
        rest = rest.slice(0, start) + TAKEN.repeat(raw.length) + rest.slice(start + raw.length);
        values.set(parameter, value);
        return;
      }
    }
  }

  const open = parameters.filter(({ isFixed }) => !isFixed);
  for (const parameter of open) take(parameter, labelled(parameter), (text) => checked(parameter, unquoted(text)));
  for (const parameter of open) {
    const { type, choices, name } = parameter;
    if (type === 'boolean') {
      if (!values.has(parameter) && isSwitchedOn(name, prompt)) values.set(parameter, 'true');
    } else if (choices) {
      take(parameter, choicePatterns(parameter), (text) => checked(parameter, text));
    }
  }
  const plain = open.filter(({ type, choices }) => type !== 'boolean' && !choices);
  const byNeed = plain.toSorted((a, b) => Number(b.required) - Number(a.required));
  for (const parameter of byNeed) {
    const kind = kindOf(parameter);
    // A stray number or quotation is no reason to change a default, unless it is all that the step takes.
    const isSure =
      parameter.required || plain.length === 1 || !(isNumeric(kind) || /^(?:o|out|output)/.test(parameter.name));
    if (!isSure || (parameter.preset && !parameter.required)) continue;
    take(parameter, kind.found, (text, pattern) => {
      if (pattern === OPENING_NAME && !opensWithName(text, topic)) return undefined;
      const isFiller = pattern !== QUOTED && (isStopWord(text) || CALENDAR_WORD.test(text)) && !kind.named.test('date');
      return isFiller ? undefined : checked(parameter, text);
    });
  }
  const lacking = byNeed.filter((each) => !values.has(each) && !each.preset && (each.required || plain.length === 1));
  for (const parameter of lacking) {
    const kind = kindOf(parameter);
    if (kind.isUnknown && !parameter.required) continue;
    // Among several unknowns, only quotation marks are a sure enough sign.
    take(parameter, kind.isUnknown && lacking.length > 1 ? [QUOTED] : (kind.guessed ?? []), (text, pattern) => {
      if (pattern === QUOTED) return text;
      return kind.isFreeText ? text.replace(/[.?!]$/, '') : withoutFiller(text, topic);
    });
  }
  return values;
}

/** The value in an answer to a question about one parameter. */
export function valueInAnswer(parameter: Parameter, answer: string): string | undefined {
  const text = answer.trim();
  const kind = kindOf(parameter);
  if (kind.isFreeText) return checked(parameter, unquoted(text));
  const bare = text.replace(
    /^(?:(?:it['’]?s|it is|use|try|in|for|at|to|from|make it) )+|(?:,? (?:please|thanks))?[.!?]?$/gi,
    '',
  );
  const found = valuesInPrompt([{ ...parameter, required: true, preset: undefined }], `Use ${text}`, new Set());
  const [value] = found.values();
  const isShort = bare.split(/\s+/).length <= 4 && !/[=:] ?/.test(bare.replace(/:\/\/|\d:\d/g, ''));
  const whole = checked(parameter, unquoted(bare));
  const chosen = isShort && !isNumeric(kind) ? (whole ?? value) : (value ?? whole);
  return chosen && typedValue(parameter, chosen) !== undefined ? chosen : undefined;
}

/** `--city Oslo`, `city=Oslo`, `city: Oslo`, `city "Oslo"`; and for numbers, "4 people" or "a tip of 15". */
function labelled(parameter: Parameter): RegExp[] {
  const name = spaced(parameter.name).split(' ').map(escapeRegExp).join('[ _-]?');
  const value = String.raw`("[^"]*"|“[^“”]*”|'[^']*'|\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*)+|\S*[^\s,.;?!])`;
  const kind = kindOf(parameter);
  const sources = [
    `--${name}[ =]${value}`,
    String.raw`\b${name} ?= ?${value}`,
    String.raw`\b${name} ("[^"]*"|“[^”]*”)`,
  ];
  if (!kind.isFreeText) sources.push(String.raw`\b${name}: ${value}`);
  const patterns = sources.map((source) => new RegExp(source, 'gu'));
  if (!isNumeric(kind)) return patterns;

  const unit = /(?:^|\bin |\()(\w+)\)?\.?$/.exec(parameter.hint ?? '')?.[1] ?? '';
  const words = wordsOf(`${spaced(parameter.name)} ${unit}`).filter(
    ({ text }) => !/^(?:.|num|number|count)$/.test(text),
  );
  const noun = `(?:${words.map(({ text }) => escapeRegExp(text.replace(/s$/, ''))).join('|') || '(?!)'})(?:s|d|ed)?\\b`;
  const number = `(${NUMBER}|\\b(?:${NUMBER_WORDS.join('|')})\\b)`;
  const numeric = [`${number}%?[ -]?${noun}`, String.raw`\b${noun}(?: of| is| at)? [$€£]?${number}`];
  if (/percent|pct|rate|tip|tax|discount/.test(parameter.name) || /percent|%/i.test(parameter.hint ?? ''))
    numeric.unshift(`${number} ?(?:%|percent)`);
  else if (/amount|bill|price|cost|total|principal/.test(parameter.name)) numeric.unshift(`[$€£] ?${number}`);
  return [...patterns, ...numeric.map((source) => new RegExp(source, 'giu'))];
}

/** Where two parameters share their choices, "to" and "from" tell them apart. */
function choicePatterns(parameter: Parameter): RegExp[] {
  const any = (parameter.choices ?? [])
    .map((choice) => spaced(choice).split(' ').map(escapeRegExp).join('[ _-]') || escapeRegExp(choice))
    .join('|');
  const anywhere = new RegExp(String.raw`(?<![\p{L}'’])((?:${any})s?)(?![\p{L}\d])`, 'giu');
  return /^(?:from|to|source|target)\b/.test(spaced(parameter.name))
    ? [...kindOf(parameter).found, anywhere]
    : [anywhere];
}

/** The text as a value of the parameter: one of its choices, a number in plain digits, or just itself. */
function checked(parameter: Parameter, text: string): string | undefined {
  if (parameter.choices) {
    const spellings = [spaced(text), spaced(text).replace(/s$/, ''), `${spaced(text)}s`];
    return spellings.flatMap((spelling) => parameter.choices?.find((choice) => spaced(choice) === spelling) ?? [])[0];
  }
  if (!isNumeric(kindOf(parameter))) return text || undefined;
  const spelled = NUMBER_WORDS.indexOf(text.toLowerCase());
  return spelled >= 0 ? String(spelled) : text.replace(/(?<=\d),(?=\d{3})|^[$€£]|%$/g, '');
}

function isSwitchedOn(name: string, prompt: string): boolean {
  const wanted = [...stemsOf(spaced(name))];
  const affirmed = stemsOf(prompt.replace(/\b(?:no|not|without|don['’]t)(?: \w+){1,2}/gi, ''));
  return (
    name.length > 1 && !/^no\b/.test(spaced(name)) && wanted.length > 0 && wanted.every((stem) => affirmed.has(stem))
  );
}

/** "the paris office today" gives "paris office"; a phrase made of the skill's own words gives nothing. */
function withoutFiller(text: string, topic: Set<string>): string | undefined {
  if (/[^\p{L}\p{M} -]/u.test(text)) return text;
  const words = text.replace(/^(?:the|a|an|my|our) /i, '').split(' ');
  const end = words.findIndex((word) => isStopWord(word) || CALENDAR_WORD.test(word));
  const kept = (end < 0 ? words : words.slice(0, end)).join(' ');
  const stems = [...stemsOf(kept)];
  return stems.some((stem) => !topic.has(stem) && !isCommon(stem)) ? kept : undefined;
}

function opensWithName(text: string, topic: Set<string>): boolean {
  const [first] = wordsOf(text);
  return first?.at === 0 && !topic.has(first.stem);
}

function unquoted(text: string): string {
  return /^(?:"([^"]*)"|“([^”]*)”|'([^']*)'|`([^`]*)`)$/.exec(text)?.slice(1).find(Boolean) ?? text;
}
