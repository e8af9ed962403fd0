import { ADK, BOTH, type Finding, type Fix, replace, SPEC } from '../findings';
import { restOfLine, startOfLine } from '../positions';
import type { Frontmatter } from '../skill';
import { cite } from '../text';
import { pairOf, toJson, type YamlMap, type YamlNode, type YamlPair } from '../yaml/node';
import { quote, writeText } from '../yaml/write';
import { checkCutByComment, checkIsText, checkLength, type FieldInput, textOf, typeName } from './text-field';

const SPEC_FIELDS = ['name', 'description', 'license', 'compatibility', 'allowed-tools', 'metadata'];
const LONGEST_COMPATIBILITY = 500;

export function checkOptionalFields(input: FieldInput): Finding[] {
  const { fields, text } = input;
  const findings = fields.pairs.flatMap((pair) => checkKey(pair, input));
  const license = given(pairOf(fields, 'license'));
  if (license) findings.push(...checkIsText(license, text, ADK));
  const tools = given(allowedTools(fields));
  if (tools) findings.push(...checkAllowedTools(tools, text));
  const compatibility = pairOf(fields, 'compatibility');
  if (compatibility) findings.push(...checkCompatibility(compatibility, text));
  return findings;
}

/** The optional text fields as `load_skill` returns them, then the keys outside the spec. */
export function optionalValues({ fields, text }: FieldInput): {
  known: Pick<Frontmatter, 'license' | 'compatibility' | 'allowed_tools'>;
  others: Record<string, unknown>;
} {
  const read = (pair: YamlPair | undefined, separator: string): string | null => {
    if (!pair || !given(pair)) return null;
    return joined(pair.value, separator) ?? textOf(pair.value, text) ?? JSON.stringify(toJson(pair.value));
  };
  const pairs = fields.pairs.filter(({ key }) => !SPEC_FIELDS.includes(key.text) && key.text !== 'allowed_tools');
  return {
    known: {
      license: read(pairOf(fields, 'license'), ', '),
      compatibility: read(pairOf(fields, 'compatibility'), ', '),
      allowed_tools: read(allowedTools(fields), ' '),
    },
    others: Object.fromEntries(pairs.map(({ key, value }) => [key.text, toJson(value)])),
  };
}

export function removeEntry({ key, value }: YamlPair, text: string, safety: 'safe' | 'unsafe'): Fix {
  const lines = { start: startOfLine(text, key.start), end: restOfLine(text, value.end).end + 1 };
  const isAlone = !(text.slice(lines.start, key.start) + text.slice(value.end, lines.end)).trim();
  return replace(`Remove ${cite(key.text)}`, lines, '', isAlone ? safety : 'unsafe');
}

function allowedTools(fields: YamlMap): YamlPair | undefined {
  return pairOf(fields, 'allowed-tools') ?? pairOf(fields, 'allowed_tools');
}

function given(pair: YamlPair | undefined): YamlPair | undefined {
  return pair?.value.kind === 'scalar' && pair.value.type === 'null' ? undefined : pair;
}

function joined(node: YamlNode, separator: string): string | undefined {
  if (node.kind !== 'list' || !node.items.every((item) => item.kind === 'scalar')) return undefined;
  return node.items.map((item) => item.text).join(separator);
}

function checkKey(pair: YamlPair, input: FieldInput): Finding[] {
  const { key } = pair;
  const { fields } = input;
  if (SPEC_FIELDS.includes(key.text)) return [];
  if (/^[\xa0\u3000]/.test(key.text)) return [oddIndent(key)];
  const findings: Finding[] = [];
  if (key.type !== 'text') findings.push(keyNotText(key));
  const meant = key.text.trim().toLowerCase().replace('_', '-').replace('licence', 'license');
  const isMisspelt = SPEC_FIELDS.includes(meant) && !pairOf(fields, meant);
  const advice = isMisspelt ? `Did you mean "${meant}"?` : 'Keys of your own go under "metadata".';
  findings.push({
    code: 'unknown-field',
    message: `${cite(key.text)} is not a field of the spec. ${advice}`,
    span: key,
    refusedBy: SPEC,
    fixes: isMisspelt ? [replace(`Change it to "${meant}"`, key, meant, 'safe')] : moveUnderMetadata(pair, input),
  });
  return findings;
}

/** Web pages and input methods put these where spaces were meant. */
function oddIndent({ text, start }: YamlPair['key']): Finding {
  const width = text.length - text.trimStart().length;
  const span = { start, end: start + width };
  return {
    code: 'yaml-odd-indent',
    message: `${cite(text.trim())} is indented with no-break or wide spaces, which YAML takes for part of the key.`,
    span,
    refusedBy: SPEC,
    fixes: [replace('Indent with plain spaces', span, ' '.repeat(width), 'unsafe')],
  };
}

/** Never safe: another host may read the key where it is. */
function moveUnderMetadata({ key, value }: YamlPair, { fields, text }: FieldInput): Fix[] {
  if (fields.flow || fields.pairs.length > 50 || startOfLine(text, key.start) !== key.start) return [];
  const title = `Move ${cite(key.text)} under "metadata"`;
  const entry = { start: key.start, end: restOfLine(text, value.end).end + 1 };
  const indented = (indent: string): string => text.slice(entry.start, entry.end).replace(/^(?=.)/gm, indent);
  const metadata = pairOf(fields, 'metadata')?.value;
  if (!metadata) return [replace(title, entry, `metadata:\n${indented('  ')}`, 'unsafe')];
  if (metadata.kind !== 'map' || metadata.flow || pairOf(metadata, key.text)) return [];
  const start = startOfLine(text, metadata.start);
  const added = { start, end: start, text: indented(' '.repeat(metadata.start - start)) };
  return [{ title, safe: false, splices: [{ ...entry, text: '' }, added] }];
}

export function keyNotText(key: YamlPair['key']): Finding {
  return {
    code: 'key-not-text',
    message: `A key must be text, but without quotes YAML 1.1 reads ${cite(key.text)} as ${typeName(key)}.`,
    span: key,
    refusedBy: ADK,
    fixes: key.text ? [replace('Put the key in quotes', key, quote(key.text), 'safe')] : [],
  };
}

function checkAllowedTools(pair: YamlPair, text: string): Finding[] {
  const tools = joined(pair.value, ' ');
  if (tools === undefined) return checkIsText(pair, text, ADK);
  const entry = { start: pair.key.end, end: pair.value.end };
  const safety = text.slice(entry.start, entry.end).includes('#') ? 'unsafe' : 'safe';
  return [
    {
      code: 'allowed-tools-list',
      message: `${cite(pair.key.text)} must be one line of text with spaces between the tools, not a list.`,
      span: pair.key,
      refusedBy: ADK,
      fixes: [replace('Write the tools on one line', entry, `: ${writeText(tools)}`, safety)],
    },
  ];
}

function checkCompatibility(pair: YamlPair, text: string): Finding[] {
  if (pair.value.kind !== 'scalar') return checkIsText(pair, text, BOTH);
  if (pair.value.text === '') {
    const message = `"compatibility" is empty. The spec asks for 1 to ${LONGEST_COMPATIBILITY} characters, or no such field.`;
    return [{ code: 'compatibility-empty', message, span: pair.key, fixes: [removeEntry(pair, text, 'safe')] }];
  }
  return [
    ...(given(pair) ? checkIsText(pair, text, BOTH) : []),
    ...checkLength(pair, pair.value.text, LONGEST_COMPATIBILITY, BOTH),
    ...checkCutByComment(pair, text),
  ];
}
