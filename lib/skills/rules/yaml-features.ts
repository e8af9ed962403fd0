import { ADK, BOTH, type Finding, type Fix, replace, SPEC } from '../findings';
import { restOfLine, startOfLine } from '../positions';
import { cite } from '../text';
import type { YamlFeature, YamlNode, YamlProblem } from '../yaml/node';
import type { ParsedYaml } from '../yaml/parse';
import { quote, writeText } from '../yaml/write';

/** Findings on YAML that parses, but that one of the two tools does not take. */
export function checkYamlFeatures({ problems, features }: ParsedYaml, text: string): Finding[] {
  return [
    ...problems.map((problem) => fromProblem(problem, text)),
    ...features.map((feature, index) => ({
      span: feature,
      refusedBy: SPEC,
      ...fromFeature(feature, text, index < 50),
    })),
  ];
}

function fromProblem(problem: YamlProblem, text: string): Finding {
  if (problem.kind !== 'value') {
    const message = `The frontmatter cannot be read: ${problem.message}.`;
    return {
      code: 'yaml-limit',
      severity: 'error',
      message,
      span: problem,
      refusedBy: problem.kind === 'size' ? BOTH : [],
    };
  }
  const written = text.slice(problem.start, problem.end);
  return {
    code: 'yaml-value',
    message: `YAML 1.1 cannot read this value: ${problem.message}.`,
    span: problem,
    refusedBy: ADK,
    fixes: /^[\d=<][^\n]*$/.test(written) ? [replace('Put the value in quotes', problem, quote(written), 'safe')] : [],
  };
}

function fromFeature({ kind, node }: YamlFeature, text: string, withFixes: boolean): Finding {
  const key = node.kind === 'scalar' ? cite(node.text) : '';
  switch (kind) {
    case 'flow':
      return {
        code: 'yaml-flow-style',
        message:
          'Strict YAML has no inline [lists] or {mappings}: write one item on each line, or quote it if it is text.',
        fixes: withFixes ? flowFixes(node, text) : [],
      };
    case 'anchor':
      return {
        code: 'yaml-anchor',
        message: 'Strict YAML has no anchors (&) or aliases (*). If this is text, quote it.',
      };
    case 'tag':
      return { code: 'yaml-tag', message: 'Strict YAML has no tags (!). If this is text, quote it.' };
    case 'repeated-key':
      return {
        code: 'yaml-repeated-key',
        message: `The key ${key} is given more than once; ADK and Skillyard take the last.`,
      };
    case 'uneven-indent':
      return {
        code: 'yaml-uneven-indent',
        message: `The keys under ${key} are indented differently from the mapping before.`,
      };
  }
}

function flowFixes(node: YamlNode, text: string): Fix[] {
  const written = text.slice(node.start, node.end);
  const head = /^( *)([\w.-]+): */.exec(text.slice(startOfLine(text, node.start), node.start));
  if (!head || head[0] !== head.input || /(?:^|[\s,[{])[#&*!]/.test(written)) return [];
  const [, indent = '', key = ''] = head;
  const quoted = written.includes('\n') ? [] : [replace('Put the value in quotes', node, quote(written), 'unsafe')];
  const lines = blockLines(node, `${indent}  `);
  if (!lines) return quoted;
  const afterColon = { start: node.start - (head[0].length - indent.length - key.length - 1), end: node.end };
  // "[file]" is more often a hint in brackets than a list of one.
  const isSurelyCollection = key === 'metadata' || key === 'adk_additional_tools' || lines.length > 1;
  const isSafe =
    isSurelyCollection && restOfLine(text, node.end).end === node.end && !/^(?:name|description)$/.test(key);
  return [
    replace('Write one item on each line', afterColon, `\n${lines.join('\n')}`, isSafe ? 'safe' : 'unsafe'),
    ...quoted,
  ];
}

/** Undefined if the value holds an empty list or mapping, which only brackets can write. */
function blockLines(node: YamlNode, indent: string): string[] | undefined {
  const write = (scalar: YamlNode & { kind: 'scalar' }): string =>
    scalar.type === 'text' ? writeText(scalar.text) : scalar.text;
  if (node.kind === 'scalar') return undefined;
  const entries: [string, YamlNode][] =
    node.kind === 'list'
      ? node.items.map((item) => ['-', item])
      : node.pairs.map(({ key, value }) => [`${write(key)}:`, value]);
  const blocks = entries.map(([head, value]) => {
    if (value.kind === 'scalar') return [`${indent}${head} ${write(value)}`.trimEnd()];
    const below = blockLines(value, `${indent}  `);
    return below && [indent + head, ...below];
  });
  return blocks.length > 0 && blocks.every((block) => block !== undefined) ? blocks.flat() : undefined;
}
