import type { Span } from '../positions';

export type ScalarType = 'text' | 'null' | 'boolean' | 'number' | 'date';

export interface YamlScalar extends Span {
  kind: 'scalar';
  /** What was typed, after quotes, escapes and folding. */
  text: string;
  type: ScalarType;
  /** Always fit for JSON: a date, or a number that JSON cannot hold, is text here. */
  value: string | number | boolean | null;
  /** Written with no quotes and no `|` or `>`. */
  plain: boolean;
}

export interface YamlList extends Span {
  kind: 'list';
  items: YamlNode[];
  /** Written in brackets. */
  flow: boolean;
}

export interface YamlPair {
  key: YamlScalar;
  value: YamlNode;
}

export interface YamlMap extends Span {
  kind: 'map';
  /** Each key once, with merges (`<<`) applied. */
  pairs: YamlPair[];
  flow: boolean;
}

export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlProblem extends Span {
  /** `value`: well formed, but PyYAML cannot build it. `aliases` and `size`: past a limit. */
  kind: 'syntax' | 'value' | 'aliases' | 'size';
  message: string;
}

/** Something that PyYAML takes and StrictYAML does not. */
export interface YamlFeature extends Span {
  kind: 'flow' | 'anchor' | 'tag' | 'repeated-key' | 'uneven-indent';
  node: YamlNode;
}

export function toJson(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries(node.pairs.map(({ key, value }) => [String(key.value), toJson(value)]));
}

export function pairOf(node: YamlNode | undefined, key: string): YamlPair | undefined {
  return node?.kind === 'map' ? node.pairs.find((pair) => String(pair.key.value) === key) : undefined;
}

/** Where the key or item at a path is written; if it is not there, the nearest one above it. */
export function spanAt(root: YamlNode | undefined, path: readonly PropertyKey[]): Span {
  let node = root;
  let span: Span = { start: 0, end: 0 };
  for (const step of path) {
    const pair = pairOf(node, String(step));
    node = node?.kind === 'list' ? node.items[Number(step)] : pair?.value;
    if (!node) break;
    span = pair?.key ?? node;
  }
  return { start: span.start, end: span.end };
}
