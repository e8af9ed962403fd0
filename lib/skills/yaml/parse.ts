import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { formatCount, LIMITS } from '../limits';
import { type Span, startOfLine } from '../positions';
import { cite } from '../text';
import { parseCommonShape } from './common-shape';
import type { YamlFeature, YamlMap, YamlNode, YamlPair, YamlProblem, YamlScalar } from './node';
import { resolvePlain } from './scalars';
import { parseSyntax } from './syntax';

export interface ParsedYaml {
  /** Absent for an empty document and for one that does not parse. Give it to `toJson` only if there is no problem. */
  root?: YamlNode;
  /** Each message is a clause, such as "missing closing quote". */
  problems: YamlProblem[];
  features: YamlFeature[];
}

const STANDARD_TAG = 'tag:yaml.org,2002:';
const SCALAR_TAGS: Record<string, YamlScalar['type']> = {
  int: 'number',
  float: 'number',
  bool: 'boolean',
  timestamp: 'date',
};

/**
 * Parses YAML 1.1 as PyYAML's safe loader does, and never throws. The text has LF line ends. `place` turns an
 * offset in it into the one to report, for text that is part of a file.
 */
export function parseYaml(text: string, place: (offset: number) => number = (offset) => offset): ParsedYaml {
  const common = parseCommonShape(text, place);
  return common ? { root: common.root, features: common.features, problems: [] } : parseAnyShape(text, place);
}

export function parseAnyShape(text: string, place: (offset: number) => number): ParsedYaml {
  const placed = <T extends Span>(span: T): T => ({ ...span, start: place(span.start), end: place(span.end) });
  const { document, problem, marks } = parseSyntax(text);
  if (!document?.contents) return { problems: problem ? [placed(problem)] : [], features: [] };
  const builder = new TreeBuilder(text, place);
  const root = builder.build(document.contents);
  const features = [...builder.features, ...marks.map((mark) => ({ ...placed(mark), node: root }))];
  return { root, problems: builder.problems, features };
}

interface Anchored {
  node: YamlNode;
  /** Its size and height with every alias in it written out. */
  size: number;
  height: number;
}

class TreeBuilder {
  readonly problems: YamlProblem[] = [];
  readonly features: YamlFeature[] = [];
  /** Undefined while the anchored value is being built. */
  private readonly anchors = new Map<string, Anchored | undefined>();
  private growth = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly place: (offset: number) => number,
  ) {}

  build(source: ParsedNode, depth = 0, inFlow = false): YamlNode {
    const span = this.spanOf(source);
    if (isAlias(source)) return this.alias(source, span, depth);
    const { anchor } = source;
    if (anchor && this.anchors.has(anchor)) this.report('value', span, `the anchor ${cite(anchor)} is defined twice`);
    if (anchor) this.anchors.set(anchor, undefined);
    const [growthBefore, deepestBefore] = [this.growth, this.deepest];
    this.deepest = depth;

    let node: YamlNode;
    if (isScalar(source)) node = this.scalar(source, span);
    else {
      const flow = source.flow === true;
      const child = (item: ParsedNode): YamlNode => this.build(item, depth + 1, inFlow || flow);
      node = isMap(source)
        ? this.map(source, span, child)
        : { kind: 'list', items: source.items.map(child), flow, ...span };
      if (flow && !inFlow) this.features.push({ kind: 'flow', node, ...span });
      const tags = node.kind === 'map' ? /^(?:!|.*2002:(?:map|set))$/ : /^(?:!|.*2002:(?:seq|omap|pairs))$/;
      if (source.tag && !tags.test(source.tag)) this.report('value', span, `the tag ${cite(source.tag)} is unknown`);
    }

    const size = span.end - span.start + 1 + this.growth - growthBefore;
    if (anchor) this.anchors.set(anchor, { node, size, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private spanOf({ range: [start, last] }: ParsedNode): Span {
    let end = last;
    while (end > start && /[ \n]/.test(this.text.charAt(end - 1))) end--;
    return { start: this.place(start), end: this.place(end) };
  }

  private report(kind: YamlProblem['kind'], { start, end }: Span, message: string): void {
    this.problems.push({ kind, start, end, message });
  }

  private alias({ source: name }: Alias, span: Span, depth: number): YamlNode {
    if (!this.anchors.has(name)) {
      this.report('syntax', span, `a value that starts with "*" needs quotes, as no anchor is called ${cite(name)}`);
      return nothing(span);
    }
    const target = this.anchors.get(name);
    const wasWithinLimit = this.growth <= LIMITS.yamlAliasGrowth;
    // An alias inside its own anchor never ends.
    this.growth += target && depth + target.height <= LIMITS.yamlDepth ? target.size : LIMITS.yamlAliasGrowth + 1;
    if (target && this.growth <= LIMITS.yamlAliasGrowth) {
      this.deepest = Math.max(this.deepest, depth + target.height);
      return { ...target.node, ...span };
    }
    const limit = `${formatCount(LIMITS.yamlAliasGrowth)} characters or ${LIMITS.yamlDepth} levels`;
    if (wasWithinLimit) this.report('aliases', span, `its aliases expand past the limit of ${limit}`);
    return nothing(span);
  }

  private scalar(source: Scalar.Parsed, span: Span): YamlScalar {
    const text = source.source;
    const plain = source.type === 'PLAIN';
    const asText: YamlScalar = { kind: 'scalar', text, type: 'text', value: text, plain, ...span };
    const tag = source.tag?.replace(STANDARD_TAG, '');
    if (tag === 'null') return { ...asText, type: 'null', value: null };
    if (tag === 'str' || tag === 'binary' || (!tag && !plain)) return asText;
    const typed = resolvePlain(text);
    if (tag && tag !== '!' && typed?.type !== SCALAR_TAGS[tag]) {
      this.report('value', span, `the tag ${cite(tag)} is unknown, or does not fit its value`);
    } else if (!typed) this.report('value', span, `${cite(text)} looks like a date or a number, but cannot be one`);
    return { ...asText, ...typed };
  }

  private map(source: YAMLMap.Parsed, span: Span, child: (item: ParsedNode) => YamlNode): YamlMap {
    const merged: YamlPair[] = [];
    const own: YamlPair[] = [];
    const seen = new Set<string>();
    let column: number | undefined;
    for (const item of source.items) {
      const key = child(item.key);
      const value = item.value ? child(item.value) : nothing({ start: key.end, end: key.end });
      if (key.kind !== 'scalar') {
        this.report('value', key, 'a list or a mapping cannot be a key; text in double braces needs quotes');
        continue;
      }
      if (seen.has(key.text)) this.features.push({ kind: 'repeated-key', node: key, start: key.start, end: key.end });
      seen.add(key.text);
      if (isMap(item.value) && !item.value.flow) {
        const here = item.value.range[0] - startOfLine(this.text, item.value.range[0]);
        column ??= here;
        if (here !== column) this.features.push({ kind: 'uneven-indent', node: key, start: key.start, end: key.end });
      }
      if (value.kind === 'scalar' && value.plain && (value.text === '=' || value.text === '<<')) {
        this.report('value', value, `${cite(value.text)} needs quotes`);
      }
      if (!key.plain || key.text !== '<<') own.push({ key, value });
      else {
        // Of several merged mappings, the first wins.
        for (const part of value.kind === 'list' ? value.items.toReversed() : [value]) {
          if (part.kind !== 'map') this.report('syntax', part, 'only a mapping can be merged with "<<"');
          else for (const pair of part.pairs) merged.push(pair);
        }
      }
    }
    const pairs = new Map([...merged, ...own].map((pair) => [`${pair.key.type} ${pair.key.value}`, pair]));
    return { kind: 'map', pairs: [...pairs.values()], flow: source.flow === true, ...span };
  }
}

function nothing(span: Span): YamlScalar {
  return { kind: 'scalar', text: '', type: 'null', value: null, plain: true, ...span };
}
