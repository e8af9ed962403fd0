// Frontmatter is typed by hand, and its usual mistakes have one plain meaning. Each top-level entry that does not
// parse is mended on its own, or else left out, so that it does not cost the others.
import type { Judge } from '../diagnostic';
import { ADK, BOTH, type Finding } from '../findings';
import { applySplices, lastAtMost, type Span, type Splice } from '../positions';
import { cite } from '../text';
import type { YamlProblem } from './node';
import { type ParsedYaml, parseYaml } from './parse';
import { UNPRINTABLE } from './syntax';
import { quote } from './write';

export interface RepairedYaml extends ParsedYaml {
  findings: Finding[];
  /** The keys whose entries were left out. */
  lostKeys: string[];
}

interface Repair {
  code: string;
  message: string;
  title: string;
  /** `likely`: the skill plays with it, but the author should look. `guess`: it is only offered. */
  trust: 'safe' | 'likely' | 'guess';
  splices: Splice[];
  refusedBy?: readonly Judge[];
}

const SPEC_KEYS = 'name|description|license|compatibility|allowed-tools|metadata';
/** Text that is copied from a terminal may bring these. */
const COLOUR_CODE = '\\x1b\\[[\\d;]*m';
const ENTRY_START = new RegExp(
  `^(?:${COLOUR_CODE})*(?:["']?[\\p{L}\\p{N}_$.-]+["']? *:(?=\\s|$)|(?:${SPEC_KEYS})[:：])`,
  'gmu',
);
const KEY_AND_VALUE = /^( *(?:- +)?["']?[\p{L}\p{N}_$.-]+["']? *: +)(\S.*)$/su;
// Mending parses the text several times over. Nothing typed by hand comes near these.
const MOST_ENTRIES = 500;
const LONGEST_MENDED = 32_000;

/** Parses the part of `text` in `span`, mending what it can. */
export function parseWithRepairs(text: string, span: Span): RepairedYaml {
  const yaml = text.slice(span.start, span.end);
  const parsed = parseYaml(yaml, (offset) => offset + span.start);
  const problem = parsed.problems.find(({ kind }) => kind === 'syntax');
  if (!problem) return { ...parsed, findings: [], lostKeys: [] };

  const starts = [...new Set([0, ...Array.from(yaml.matchAll(ENTRY_START), (match) => match.index)])];
  const hopeless = { problems: [], features: [], findings: [invalid(problem, 'error')], lostKeys: [] };
  if (starts.length > MOST_ENTRIES || yaml.length > LONGEST_MENDED) return hopeless;
  const findings: Finding[] = [];
  const lostKeys: string[] = [];
  const splices: Splice[] = [];
  for (const [index, offset] of starts.entries()) {
    const entry = yaml.slice(offset, starts[index + 1]);
    const start = span.start + offset;
    const fault = faultOf(entry, start, yaml);
    if (!fault) continue;
    const { mended, repairs } = mend(entry, (candidate) => !faultOf(candidate, 0, yaml));
    const isLost = mended === undefined || repairs.some(({ trust }) => trust === 'guess');
    const key = /^["']?([^\s:："']*)/.exec(entry)?.[1] ?? '';
    const severity = isLost && (key === 'name' || key === 'description') ? 'error' : 'warning';
    if (mended === undefined) findings.push(invalid(fault, severity));
    for (const [order, repair] of repairs.entries()) {
      // A later repair is made on mended text, so it has no place in the file until the first is applied.
      findings.push({ ...toFinding(repair, start), severity, ...(order > 0 && { span: fault, fixes: [] }) });
    }
    if (isLost) lostKeys.push(key);
    splices.push({ start: offset, end: offset + entry.length, text: isLost ? '' : mended });
  }

  const place = offsetsBefore(splices);
  const again = parseYaml(applySplices(yaml, splices), (offset) => span.start + place(offset));
  if (findings.length === 0 || again.problems.some(({ kind }) => kind === 'syntax')) return hopeless;
  // While one entry is in doubt, a quote added to another may close a quote that it left open.
  const isInDoubt = findings.some(({ fixes }) => fixes?.[0]?.safe !== true && (fixes?.length ?? 1) > 0);
  if (isInDoubt) for (const fix of findings.flatMap(({ fixes = [] }) => fixes)) fix.safe = false;
  return { ...again, findings, lostKeys };
}

function faultOf(entry: string, start: number, whole: string): YamlProblem | undefined {
  // An alias may have its anchor in another entry.
  const isAliasOfWhole = ({ start: from, end }: Span): boolean =>
    entry[from] === '*' && whole.includes(` &${entry.slice(from + 1, end)}`) && /\w/.test(entry.charAt(from + 1));
  const { root, problems } = parseYaml(entry);
  const fault = problems.find((problem) => problem.kind === 'syntax' && !isAliasOfWhole(problem));
  const stray = root && root.kind !== 'map' && { ...root, message: 'this line has no key, colon and space' };
  const found = fault ?? stray;
  return found
    ? { kind: 'syntax', message: found.message, start: found.start + start, end: found.end + start }
    : undefined;
}

function invalid(problem: YamlProblem, severity: 'error' | 'warning'): Finding {
  const effect = severity === 'error' ? '' : ' Skillyard leaves this entry out.';
  const message = `This is not valid YAML: ${problem.message}.${effect}`;
  return { code: 'yaml-invalid', severity, message, span: problem, refusedBy: BOTH };
}

function toFinding({ code, message, title, trust, splices, refusedBy = BOTH }: Repair, base: number): Finding {
  const placed = splices.map(({ start, end, text }) => ({ start: start + base, end: end + base, text }));
  const fixes = [{ title, safe: trust === 'safe', splices: placed }];
  return { code, message, span: placed[0], refusedBy, fixes };
}

/** Makes a function from an offset after the splices to the offset before them. */
function offsetsBefore(splices: readonly Splice[]): (offset: number) => number {
  let shift = 0;
  const starts = splices.map(({ start, end, text }) => {
    const moved = start + shift;
    shift += text.length - (end - start);
    return moved;
  });
  return (offset) => {
    const index = lastAtMost(starts, offset);
    const splice = splices[index];
    if (!splice) return offset;
    const inside = offset - (starts[index] as number);
    if (inside >= splice.text.length) return splice.end + inside - splice.text.length;
    return Math.min(splice.start + inside, splice.end - 1);
  };
}

function mend(entry: string, isSound: (entry: string) => boolean): { mended?: string; repairs: Repair[] } {
  const repairs: Repair[] = [];
  let mended = entry;
  for (const propose of [controlCharacters, spaceAfterColon, tabs, continuation, quoteValue, quoteNestedValues]) {
    const repair = propose(mended);
    if (!repair || repair.splices.length === 0) continue;
    repairs.push(repair);
    mended = applySplices(mended, repair.splices);
    if (isSound(mended)) return { mended, repairs };
  }
  return { repairs: [] };
}

function replaceEach(text: string, pattern: RegExp, by: (match: string) => string): Splice[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
    start: index,
    end: index + match.length,
    text: by(match),
  }));
}

function controlCharacters(entry: string): Repair {
  return {
    code: 'yaml-control-character',
    message: 'YAML does not allow the invisible control character here.',
    title: 'Remove it',
    // Only PyYAML takes the line separators for line ends.
    refusedBy: UNPRINTABLE.test(entry) ? BOTH : ADK,
    trust: 'likely',
    splices: replaceEach(entry, new RegExp(`${COLOUR_CODE}|${UNPRINTABLE.source}|[\x85\u2028\u2029]`, 'gu'), (match) =>
      /[\v\f\x85\u2028\u2029]/.test(match) ? ' ' : '',
    ),
  };
}

function spaceAfterColon(entry: string): Repair {
  return {
    code: 'yaml-colon-space',
    message: 'In YAML, a key ends with a plain colon and a plain space.',
    title: 'Write ": "',
    trust: 'safe',
    splices: replaceEach(entry, /(?<=^[\w-]+)(?::[\xa0\u3000]|:(?=\S)|： ?)/g, () => ': '),
  };
}

function tabs(entry: string): Repair | undefined {
  if (!entry.includes('\t')) return undefined;
  const indents = replaceEach(entry, /(?<=\n *)\t[ \t]*/g, (match) => match.replaceAll('\t', '  '));
  const indented = applySplices(entry, indents);
  // A tab inside quotes or block text is content, and stays.
  const hasContentTabs = /:\s+["'|>]/.test(indented);
  const others = hasContentTabs ? /(?<=^[ \t]*[\w-]+: *)\t+|(?<=[^\s] *)\t+$/gm : /(?<=[^\s] *)\t[ \t]*/g;
  return {
    code: 'yaml-tab',
    message: 'YAML allows a tab only in quotes, comments and block text.',
    title: 'Replace tabs with spaces',
    trust: 'safe',
    splices: [...indents, ...replaceEach(entry, others, () => ' ')].sort((a, b) => a.start - b.start),
  };
}

function continuation(entry: string): Repair | undefined {
  if (!/^[^\n]*?: +\S/.test(entry) && !/^description: *\n[^\s#-]/.test(entry)) return undefined;
  const splices = replaceEach(entry, /(?<=\n)[^\s#]/g, (match) => `  ${match}`);
  return {
    code: 'yaml-continuation',
    message: 'This line seems to continue the value above it, so YAML needs it indented.',
    title: 'Indent the line',
    trust: entry.startsWith('name:') ? 'guess' : 'likely',
    splices,
  };
}

function quoteValue(entry: string): Repair | undefined {
  const lines = entry.split('\n');
  const last = lines.findLastIndex((line) => /^\s*[^\s#]/.test(line));
  const [, head = '', written = ''] = KEY_AND_VALUE.exec(lines.slice(0, last + 1).join('\n')) ?? [];
  const value = written.trimEnd();
  if (!value || /^[|>][-+\d]* *\n/.test(value)) return undefined;
  const { text, cause, trust } = readAsText(value);
  // An indented line that starts like a key may well be one.
  const mayHoldKey = /\n *[\w-]+:\s/.test(value);
  return {
    code: 'yaml-needs-quotes',
    message: `The value of ${cite(head.replace(/ *: +$/, ''))} is not valid YAML: ${cause}.`,
    title: 'Put the value in quotes',
    trust: mayHoldKey ? 'guess' : trust,
    splices: [{ start: head.length, end: head.length + value.length, text: quote(text) }],
  };
}

function quoteNestedValues(entry: string): Repair | undefined {
  const repairs = Array.from(entry.matchAll(/(?<=\n) +\S.*/g))
    .slice(0, MOST_ENTRIES)
    .flatMap(({ 0: line, index }) => {
      const repair = parseYaml(line).problems.length > 0 && quoteValue(line);
      const moved = (splice: Splice): Splice => ({ ...splice, start: splice.start + index, end: splice.end + index });
      return repair ? [{ ...repair, splices: repair.splices.map(moved) }] : [];
    });
  const doubt = repairs.find(({ trust }) => trust === 'guess') ?? repairs.find(({ trust }) => trust === 'likely');
  return repairs[0] && { ...repairs[0], trust: doubt?.trust ?? 'safe', splices: repairs.flatMap((r) => r.splices) };
}

/** What the author of a value that does not parse meant by it. */
function readAsText(value: string): { text: string; cause: string; trust: Repair['trust'] } {
  const text = value
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .replace(/\n+/g, (breaks) => breaks.slice(1) || ' ');
  const mark = text.charAt(0);
  if (mark !== '"' && mark !== "'") {
    const cause = /[[\]{}*&!|>%@`,]|^[-?] /.test(text.slice(0, /^[-?]/.test(text) ? 2 : 1))
      ? `text that starts with ${cite(mark)} needs quotes`
      : text.includes(': ') || text.endsWith(':')
        ? 'text with a colon before a space or a line end needs quotes'
        : 'it needs quotes';
    const isDoubtful = text.includes(' #') || /^(?:[|>]|\[[^\]]*$|\{[^}]*$)/.test(text);
    return { text, cause, trust: isDoubtful ? 'likely' : 'safe' };
  }
  if (text.length > 1 && text.endsWith(mark)) {
    const inner = text.slice(1, -1).replaceAll(mark === '"' ? '\\"' : "''", mark);
    return { text: inner, cause: 'a quote or a backslash inside its quotes is not escaped', trust: 'likely' };
  }
  return text.includes(mark, 1)
    ? { text, cause: 'text follows its closing quote', trust: 'likely' }
    : { text: text.slice(1), cause: 'its opening quote is never closed', trust: 'guess' };
}
