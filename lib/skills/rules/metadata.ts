import { ADK, type Finding, replace } from '../findings';
import { startOfLine } from '../positions';
import { cite } from '../text';
import { pairOf, toJson, type YamlNode, type YamlPair, type YamlScalar } from '../yaml/node';
import { resolvePlain } from '../yaml/scalars';
import { quote, writeText } from '../yaml/write';
import { keyNotText, removeEntry } from './optional-fields';
import { type FieldInput, spanOf, typeName } from './text-field';

const TOOLS = 'adk_additional_tools';
const INJECT = 'adk_inject_state';

export function checkMetadata(input: FieldInput): Finding[] {
  const pair = pairOf(input.fields, 'metadata');
  const findings = [TOOLS, INJECT].flatMap((key) => misplaced(pairOf(input.fields, key)));
  if (!pair) return findings;
  const { value } = pair;
  if (value.kind !== 'map') {
    const isEmpty = value.kind === 'scalar' && value.type === 'null';
    findings.push({
      code: 'metadata-not-mapping',
      message: `"metadata" must hold indented keys and values, but it ${isEmpty ? 'is empty' : `is ${typeName(value)}`}.`,
      span: pair.key,
      refusedBy: ADK,
      fixes: isEmpty ? [removeEntry(pair, input.text, 'safe')] : [],
    });
    return findings;
  }
  const [tools, inject] = [pairOf(value, TOOLS), pairOf(value, INJECT)];
  return [
    ...findings,
    ...value.pairs.filter(({ key }) => key.type !== 'text').map(({ key }) => keyNotText(key)),
    ...(tools ? checkTools(tools, input) : []),
    ...(inject ? checkInject(inject) : []),
  ];
}

/** The metadata as `load_skill` returns it. ADK's two keys get the types it needs, as their author meant them. */
export function metadataValue({ fields }: FieldInput): Record<string, unknown> {
  const node = pairOf(fields, 'metadata')?.value;
  if (node?.kind !== 'map') return {};
  const metadata = toJson(node) as Record<string, unknown>;
  const [tools, inject] = [pairOf(node, TOOLS)?.value, pairOf(node, INJECT)?.value];
  if (tools && tools.kind !== 'list') metadata[TOOLS] = namesIn(tools);
  if (inject) metadata[INJECT] = asBoolean(inject) ?? false;
  return metadata;
}

/** Values anywhere in the frontmatter that ADK loads, and then changes or fails on. */
export function checkValues(node: YamlNode): Finding[] {
  if (node.kind === 'list') return node.items.flatMap(checkValues);
  if (node.kind === 'map') return node.pairs.flatMap(({ value }) => checkValues(value));
  const trouble = troubleWith(node);
  if (!trouble) return [];
  return [{ ...trouble, span: node, fixes: [replace('Put the value in quotes', node, quote(node.text), 'safe')] }];
}

function troubleWith({ type, text, value }: YamlScalar): Finding | undefined {
  const isDay = type === 'date' && value === text && !text.includes(':');
  if (isDay || (type === 'number' && /^[-+]?\.[a-z]/i.test(text))) {
    const message = `Without quotes, ${cite(text)} is ${isDay ? 'a date' : 'a number'} that JSON cannot hold. ADK loads the skill, then fails to send it to the model.`;
    return { code: 'value-not-json', message };
  }
  // 1.0 stays 1.0 in ADK.
  if (type !== 'number' || String(value) === text.replace(/\.0$/, '')) return undefined;
  const message = `Without quotes, YAML 1.1 reads ${cite(text)} as the number ${value}.`;
  return /^0\d|:|\.\d+0$/.test(text) ? { code: 'value-changed', severity: 'info', message } : undefined;
}

function misplaced(pair: YamlPair | undefined): Finding[] {
  if (!pair) return [];
  return [
    {
      code: 'adk-key-misplaced',
      message: `${cite(pair.key.text)} has an effect only under "metadata".`,
      span: pair.key,
    },
  ];
}

function namesIn(node: YamlNode): string[] {
  return node.kind === 'scalar' && node.type !== 'null' ? node.text.split(/[\s,]+/).filter(Boolean) : [];
}

function asBoolean(node: YamlNode): boolean | undefined {
  const value = node.kind === 'scalar' ? resolvePlain(node.text)?.value : undefined;
  return typeof value === 'boolean' ? value : undefined;
}

function checkTools(pair: YamlPair, { text, context }: FieldInput): Finding[] {
  const { key, value } = pair;
  if (value.kind !== 'list') {
    const indent = text.slice(startOfLine(text, key.start), key.start);
    const items = namesIn(value).map((name) => `\n${indent}  - ${writeText(name)}`);
    const fix = replace('Write it as a list', { start: key.end, end: value.end }, `:${items.join('')}`, 'safe');
    const message = `"${TOOLS}" must be a list of tool names, not ${typeName(value)}.`;
    const fixes = items.length > 0 && !indent.trim() ? [fix] : [];
    return [{ code: 'additional-tools-not-list', message, span: spanOf(pair), refusedBy: ADK, fixes }];
  }
  return value.items.flatMap((item): Finding[] => {
    if (item.kind !== 'scalar') {
      const message = `Each of "${TOOLS}" must be a tool's name. With ${typeName(item)} here, ADK offers no tools at all.`;
      return [{ code: 'additional-tool-not-name', message, span: item }];
    }
    if (!context.toolNames || context.toolNames.includes(item.text)) return [];
    const message = `Nothing defines the tool ${cite(item.text)}, so it is never offered. Add it to "additional_tools" in agent.yaml.`;
    return [{ code: 'additional-tool-undefined', message, span: item }];
  });
}

function checkInject(pair: YamlPair): Finding[] {
  if (pair.value.kind === 'scalar' && pair.value.type === 'boolean') return [];
  const meant = asBoolean(pair.value);
  return [
    {
      code: 'inject-state-not-boolean',
      message: `"${INJECT}" must be a boolean, true or false with no quotes, not ${typeName(pair.value)}.`,
      span: spanOf(pair),
      refusedBy: ADK,
      fixes: meant === undefined ? [] : [replace(`Write ${meant}`, pair.value, String(meant), 'safe')],
    },
  ];
}
