// The yaml package parses YAML 1.2. This closes the gaps to what PyYAML's scanner takes and refuses.
import { Composer, CST, type Document, isScalar, Lexer, Parser, visit } from 'yaml';
import { formatCount, LIMITS } from '../limits';
import { applySplices, restOfLine, type Span, type Splice } from '../positions';
import type { YamlProblem } from './node';

export interface Syntax {
  document?: Document.Parsed;
  problem?: YamlProblem;
  /** Where anchors and tags are written, which the document does not keep. */
  marks: (Span & { kind: 'anchor' | 'tag' })[];
}

export const UNPRINTABLE = /[^\t\n\r\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?!')/sy;
const FLOW_PART = /(?<=[[{,:\s])(?:"(?:[^"\\]|\\.)*"|'[^']*')|(?<=\s)#.*|[[\]{}\n]/g;
/** Each value that runs on without an indent costs one more parse. This many characters are spent on those. */
const RUN_ON_BUDGET = 200_000;

export function parseSyntax(text: string): Syntax {
  const unprintable = UNPRINTABLE.exec(text);
  if (unprintable) {
    const code = unprintable[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return { marks: [], problem: syntaxProblem(unprintable.index, `it holds the control character U+${code}`) };
  }
  const quotedValues = new Map<number, string>();
  let source = text;
  for (let round = 0; ; round++) {
    const { syntax, open } = parseOnce(source);
    const joined =
      syntax.problem && open && round * text.length < RUN_ON_BUDGET && joinRunOn(source, open, quotedValues);
    if (joined) {
      source = joined;
      continue;
    }
    if (syntax.document && quotedValues.size > 0) {
      visit(syntax.document, (_, node) => {
        if (isScalar(node)) node.source = quotedValues.get(node.range?.[0] ?? -1) ?? node.source;
      });
    }
    return syntax;
  }
}

function syntaxProblem(offset: number, message: string): YamlProblem {
  return { kind: 'syntax', start: offset, end: offset + 1, message };
}

function parseOnce(text: string): { syntax: Syntax; open?: CST.Token } {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    const isTooDeep = parser.stack.length > LIMITS.yamlDepth + 2;
    if (!isTooDeep && ++count <= LIMITS.yamlTokens) continue;
    const message = isTooDeep
      ? `it is nested deeper than the limit of ${LIMITS.yamlDepth} levels`
      : `it has more than the limit of ${formatCount(LIMITS.yamlTokens)} tokens`;
    return { syntax: { marks: [], problem: { kind: 'size', start: parser.offset - 1, end: parser.offset, message } } };
  }
  tokens.push(...parser.end());
  const { marks, problems, open } = inspect(tokens);

  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false });
  const [document, second] = composer.compose(tokens, true, text.length);
  if (second) problems.push(syntaxProblem(second.range[0], 'a second document starts here'));
  // PyYAML needs no space before a comment that follows a quote or a bracket.
  const error = document?.errors.find(({ message }) => !message.startsWith('Comments must be separated'));
  if (error) {
    const message = error.message.charAt(0).toLowerCase() + error.message.slice(1, 200);
    const { start, end } = restOfLine(text, Math.min(error.pos[0], text.length));
    problems.push({ kind: 'syntax', start, end, message });
  }
  const problem = problems.sort((a, b) => a.start - b.start)[0];
  return { syntax: { marks, ...(problem ? { problem } : { document }) }, open };
}

/** `open` is the first value whose quote or bracket is not closed. */
function inspect(tokens: CST.Token[]): { marks: Syntax['marks']; problems: YamlProblem[]; open?: CST.Token } {
  const marks: Syntax['marks'] = [];
  const problems: YamlProblem[] = [];
  let open: CST.Token | undefined;
  const walk = (token: CST.Token, inFlow: boolean): void => {
    const start = token.offset;
    if (token.type === 'anchor' || token.type === 'tag') {
      marks.push({ kind: token.type, start, end: start + token.source.length });
    }
    const problem = refusal(token, inFlow);
    if (problem) problems.push(problem);
    if (isUnclosed(token) && start < (open?.offset ?? Infinity)) open = token;
    for (const child of childrenOf(token)) if (child) walk(child, inFlow || token.type === 'flow-collection');
  };
  for (const token of tokens) walk(token, false);
  return { marks, problems, open };
}

function childrenOf(token: CST.Token): (CST.Token | null | undefined)[] {
  if (token.type === 'block-scalar') return token.props;
  const end = ('end' in token && token.end) || [];
  if (token.type === 'document') return [...token.start, token.value, ...end];
  if (!CST.isCollection(token)) return end;
  const children: (CST.Token | null | undefined)[] = [...end];
  for (const item of token.items) {
    children.push(item.key, item.value);
    for (const child of item.start) children.push(child);
    for (const child of item.sep ?? []) children.push(child);
  }
  return children;
}

function refusal(token: CST.Token, inFlow: boolean): YamlProblem | undefined {
  if (token.type === 'anchor' && !/^&[\w-]+$/.test(token.source)) {
    return syntaxProblem(token.offset, 'a value that starts with "&" needs quotes');
  }
  if (token.type === 'block-scalar' && token.props[1]?.type === 'comment') {
    return syntaxProblem(token.offset, 'a comment after "|" or ">" needs a space before it');
  }
  if (CST.isCollection(token)) {
    const isKeyless = ({ key, start, sep }: CST.CollectionItem): boolean =>
      !key && sep?.[0]?.type === 'map-value-ind' && !start.some(({ type }) => type === 'explicit-key-ind');
    const colon = (token.items as CST.CollectionItem[]).find(isKeyless)?.sep?.[0];
    return colon && syntaxProblem(colon.offset, 'this colon has no key before it');
  }
  if (token.type !== 'space' && token.type !== 'scalar') return undefined;
  const tab = token.source.indexOf('\t');
  if (tab >= 0) return syntaxProblem(token.offset + tab, 'a tab is allowed only in quotes, comments and block text');
  if (inFlow && /\?|^:/.test(token.source)) {
    return syntaxProblem(token.offset, 'inside brackets, a value with "?" or a leading ":" needs quotes');
  }
  // YAML 1.1 ends a line at these three, so the text after one is no longer indented.
  const lineEnd = token.source.search(/[\x85\u2028\u2029](?=\S)/);
  return lineEnd < 0 || inFlow
    ? undefined
    : syntaxProblem(token.offset + lineEnd, 'an invisible line separator breaks this value');
}

function isUnclosed(token: CST.Token): boolean {
  if (token.type === 'flow-collection') return !/^flow-(?:map|seq)-end$/.test(token.end[0]?.type ?? '');
  if (token.type !== 'single-quoted-scalar' && token.type !== 'double-quoted-scalar') return false;
  QUOTED.lastIndex = 0;
  return !QUOTED.test(token.source);
}

/**
 * PyYAML lets a value in quotes or brackets run on to lines that are not indented. This puts such a value on one
 * line of the same length, so that every offset stays true. Undefined if the value never closes.
 */
function joinRunOn(text: string, token: CST.Token, quotedValues: Map<number, string>): string | undefined {
  const start = token.offset;
  const splices: Splice[] = [];
  const blankOut = (offset: number, source: string): boolean => {
    const end = offset + source.length;
    if (!/^["']/.test(source)) return splices.push({ start: offset, end, text: ' '.repeat(source.length) }) > 0;
    if (!source.includes('\n')) return true;
    let sound = !/\n(?:---|\.\.\.)\s/.test(source);
    const type = source.startsWith('"') ? 'double-quoted-scalar' : 'single-quoted-scalar';
    const { value } = CST.resolveAsScalar({ type, offset, indent: 0, source }, true, () => {
      sound = false;
    });
    quotedValues.set(offset, value);
    splices.push({ start: offset, end, text: `"${' '.repeat(source.length - 2)}"` });
    return sound;
  };
  const joined = (): string | undefined => (splices.length > 0 ? applySplices(text, splices) : undefined);

  if (token.type !== 'flow-collection') {
    QUOTED.lastIndex = start;
    const source = QUOTED.exec(text)?.[0];
    return source && blankOut(start, source) ? joined() : undefined;
  }
  let depth = 0;
  FLOW_PART.lastIndex = start;
  for (let part = FLOW_PART.exec(text); part; part = FLOW_PART.exec(text)) {
    if ('[{'.includes(part[0])) depth++;
    else if (']}'.includes(part[0])) depth--;
    else if (!blankOut(part.index, part[0])) return undefined;
    if (depth === 0) return joined();
  }
  return undefined;
}
