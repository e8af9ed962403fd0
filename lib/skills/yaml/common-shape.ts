// Nearly all frontmatter is one-line values, plain block text and simple lists. Reading that by lines is several times
// faster than the full parser, which gets everything else. A property test holds the two to the same result.
import type { YamlFeature, YamlNode, YamlPair, YamlScalar } from './node';
import { resolvePlain } from './scalars';

const UNUSUAL = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const KEY = /( *)([A-Za-z][\w-]{0,99}): */y;
const ITEM = /( *)- +/y;
const ONE_LINE = /(?:"([^"\\\n]*)"|'([^'\n]*)'|([\w(/\xa1-\uffff][^\n]*))( *)\n+/y;
const BLOCK_TEXT = /([|>])(-?)\n( +)(?=\S)/y;
const FLOW_WORD = /"([^"\\\n]*)"|'([^'\n]*)'|\w[\w.-]*/y;
const FLOW_MARK = /[[{] *|, *| *[\]}]|: +|(?<=["']):/y;
const MOST_DEPTH = 8;

/** Undefined unless all of the text has the common shape and nothing is wrong with it. */
export function parseCommonShape(
  text: string,
  place: (offset: number) => number,
): { root: YamlNode; features: YamlFeature[] } | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const features: YamlFeature[] = [];
  let at = 0;
  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const skipLineEnds = (): void => {
    while (text[at] === '\n') at++;
  };
  const scalar = (value: string, plain: boolean, start: number, end: number): YamlScalar | undefined => {
    const typed = plain ? resolvePlain(value) : { type: 'text' as const, value };
    return (
      typed && {
        kind: 'scalar',
        text: value,
        type: typed.type,
        value: typed.value,
        plain,
        start: place(start),
        end: place(end),
      }
    );
  };

  const oneLine = (): YamlNode | undefined => {
    const found = match(ONE_LINE);
    const plain = found?.[3];
    if (!found || (plain !== undefined && /: | #|[: ]$/.test(plain))) return undefined;
    const [start, value] = [at, plain ?? found[1] ?? found[2] ?? ''];
    at += found[0].length;
    return scalar(value, plain !== undefined, start, start + value.length + (plain === undefined ? 2 : 0));
  };

  const blockText = (indent: number): YamlNode | undefined => {
    const [header, style, strip, margin = ''] = match(BLOCK_TEXT) ?? [];
    if (!header || margin.length <= indent) return undefined;
    const start = at;
    const lines: string[] = [];
    for (at += header.length - margin.length; text.startsWith(margin, at); ) {
      const line = text.slice(at + margin.length, text.indexOf('\n', at));
      if (!/^[^ ]/.test(line) || line.endsWith(' ')) return undefined;
      lines.push(line);
      at += margin.length + line.length + 1;
    }
    const end = at - 1;
    skipLineEnds();
    return scalar(lines.join(style === '|' ? '\n' : ' ') + (strip ? '' : '\n'), false, start, end);
  };

  const takeMark = (mark: string): boolean => {
    const written = match(FLOW_MARK)?.[0];
    if (written?.trim() !== mark) return false;
    at += written.length;
    return true;
  };

  const inBrackets = (depth: number): YamlNode | undefined => {
    const start = at;
    const word = match(FLOW_WORD);
    if (word) {
      at += word[0].length;
      const quoted = word[1] ?? word[2];
      return scalar(quoted ?? word[0], quoted === undefined, start, at);
    }
    const isList = takeMark('[');
    if (depth > MOST_DEPTH || !(isList || takeMark('{'))) return undefined;
    const items: YamlNode[] = [];
    const pairs = new Map<string, YamlPair>();
    while (!takeMark(isList ? ']' : '}')) {
      const item = (items.length === 0 || takeMark(',')) && inBrackets(depth + 1);
      if (!item) return undefined;
      items.push(item);
      if (isList) continue;
      const value = takeMark(':') && inBrackets(depth + 1);
      if (!value || item.kind !== 'scalar' || item.type !== 'text' || pairs.has(item.text)) return undefined;
      pairs.set(item.text, { key: item, value });
    }
    const rest = { flow: true, start: place(start), end: place(at) };
    return isList ? { kind: 'list', items, ...rest } : { kind: 'map', pairs: [...pairs.values()], ...rest };
  };

  const valueOnLine = (indent: number): YamlNode | undefined => {
    const first = text.charAt(at);
    if (first === '|' || first === '>') return blockText(indent);
    if (first !== '[' && first !== '{') return oneLine();
    const node = inBrackets(0);
    if (!node || text[at] !== '\n') return undefined;
    features.push({ kind: 'flow', node, start: node.start, end: node.end });
    skipLineEnds();
    return node;
  };

  const list = (indent: number): YamlNode | undefined => {
    const start = place(at + indent);
    const items: YamlNode[] = [];
    for (let dash = match(ITEM); dash?.[1]?.length === indent; dash = match(ITEM)) {
      at += dash[0].length;
      const item = oneLine();
      if (!item) return undefined;
      items.push(item);
    }
    return { kind: 'list', items, flow: false, start, end: items.at(-1)?.end ?? start };
  };

  const below = (indent: number, depth: number): YamlNode | undefined => {
    skipLineEnds();
    const listIndent = match(ITEM)?.[1]?.length ?? -1;
    if (listIndent >= indent) return list(listIndent);
    // One step of indent throughout, since strict YAML refuses a mix.
    return depth < MOST_DEPTH ? map(indent + 2, depth + 1) : undefined;
  };

  const map = (indent: number, depth: number): YamlNode | undefined => {
    const pairs = new Map<string, YamlPair>();
    let end = 0;
    const start = place(at + indent);
    for (let head = match(KEY); head?.[1]?.length === indent; head = match(KEY)) {
      const [whole, , name = ''] = head;
      const key = scalar(name, true, at + indent, at + indent + name.length);
      at += whole.length;
      const value = text[at] === '\n' ? below(indent, depth) : whole.endsWith(' ') && valueOnLine(indent);
      if (key?.type !== 'text' || !value || pairs.has(name)) return undefined;
      pairs.set(name, { key, value });
      end = value.end;
    }
    return pairs.size > 0 ? { kind: 'map', pairs: [...pairs.values()], flow: false, start, end } : undefined;
  };

  skipLineEnds();
  const root = text.endsWith('\n') ? map(0, 0) : undefined;
  return root && at === text.length ? { root, features } : undefined;
}
