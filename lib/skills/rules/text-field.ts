import type { Judge } from '../diagnostic';
import { ADK, type Finding, replace } from '../findings';
import { formatCount } from '../limits';
import { restOfLine, type Span } from '../positions';
import type { SkillContext } from '../skill';
import { cite, countCodePoints } from '../text';
import type { YamlMap, YamlNode, YamlPair } from '../yaml/node';
import { quote } from '../yaml/write';

/** What the rules for frontmatter fields look at. */
export interface FieldInput {
  fields: YamlMap;
  /** The whole of SKILL.md. */
  text: string;
  /** Undefined where there is no folder name to judge. */
  folderName: string | undefined;
  context: SkillContext;
  /** Keys whose entries could not be read, which is reported already. */
  lostKeys: readonly string[];
}

const TYPE_NAMES = { null: 'nothing', boolean: 'a boolean', number: 'a number', date: 'a date', text: 'text' };

export function typeName(node: YamlNode): string {
  return node.kind === 'scalar' ? TYPE_NAMES[node.type] : node.kind === 'list' ? 'a list' : 'a mapping';
}

/** A field's value as typed. Brackets on one line count, since "[draft]" is seldom meant as a list. */
export function textOf(node: YamlNode, text: string): string | undefined {
  if (node.kind === 'scalar') return node.text;
  const written = text.slice(node.start, node.end);
  return node.flow && /^[[{].*$/.test(written) ? written : undefined;
}

export function spanOf({ key, value }: YamlPair): Span {
  return value.end > value.start ? value : key;
}

/** `ifCollection` says who refuses a list or a mapping. A number, date or boolean is text to the spec. */
export function checkIsText(pair: YamlPair, text: string, ifCollection: readonly Judge[]): Finding[] {
  const { key, value } = pair;
  if (value.kind === 'scalar' && value.type === 'text') return [];
  const typed = textOf(value, text);
  const isScalar = value.kind === 'scalar';
  return [
    {
      code: 'field-not-text',
      message: isScalar
        ? `${cite(key.text)} must be text, but without quotes YAML 1.1 reads ${cite(value.text)} as ${typeName(value)}.`
        : `${cite(key.text)} must be text, not ${typeName(value)}.`,
      span: spanOf(pair),
      refusedBy: isScalar ? ADK : ifCollection,
      fixes: typed ? [replace('Put the value in quotes', value, quote(typed), isScalar ? 'safe' : 'unsafe')] : [],
    },
  ];
}

export function checkLength(pair: YamlPair, value: string, limit: number, refusedBy: readonly Judge[]): Finding[] {
  const length = countCodePoints(value);
  if (length <= limit) return [];
  const field = pair.key.text;
  const note = length === limit + 1 && value.endsWith('\n') ? ' Its final line break counts; ">-" leaves it out.' : '';
  const message = `The ${field} is too long: ${formatCount(length)} characters, and the limit is ${formatCount(limit)}.${note}`;
  return [{ code: `${field}-too-long`, message, span: pair.value, refusedBy }];
}

/** A space and "#" end an unquoted value, which no tool complains of. */
export function checkCutByComment({ key, value }: YamlPair, text: string): Finding[] {
  if (value.kind !== 'scalar' || !value.plain) return [];
  const rest = text.slice(value.end, restOfLine(text, value.end).end).trimEnd();
  if (!/^ *#/.test(rest)) return [];
  const whole = { start: value.start, end: value.end + rest.length };
  return [
    {
      code: 'cut-by-comment',
      message: `A space and "#" start a YAML comment, so the ${key.text} loses ${cite(rest.trim())}.`,
      span: { start: whole.end - rest.trim().length, end: whole.end },
      fixes: [replace('Keep it, in quotes', whole, quote((value.text + rest).trim()), 'unsafe')],
    },
  ];
}

/** An empty span at the start of the frontmatter, where a missing field goes. */
export function topOf({ text }: FieldInput): Span {
  const start = restOfLine(text, Math.max(text.search(/\S/), 0)).end + 1;
  return { start, end: start };
}

export function openingFence(input: FieldInput): Span {
  return restOfLine(input.text, Math.max(input.text.search(/\S/), 0));
}
