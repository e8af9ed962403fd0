import { ADK, BOTH, type Finding, replace } from './findings';
import { restOfLine, type Span } from './positions';
import { writeText } from './yaml/write';

export interface Fences {
  /** The text between the fences; absent if there is no frontmatter. */
  yaml?: Span;
  bodyStart: number;
  findings: Finding[];
}

// Word processors turn three hyphens into a dash.
const LOOSE_FENCE = /^[ \t]*(?:-{3,}|[–—]-?)[ \t\xa0]*(?:#.*)?$/;
const FENCE = /^---[ \t]*$/;

/** Finds the frontmatter as ADK does, and else as its author meant it. */
export function findFences(text: string, folderName: string | undefined): Fences {
  const first = text.search(/\S/);
  const opening = restOfLine(text, Math.max(first, 0));
  if (!LOOSE_FENCE.test(text.slice(opening.start, opening.end))) {
    return { bodyStart: 0, findings: [noFrontmatter(text, opening, folderName)] };
  }

  const findings: Finding[] = [];
  if (first > 0) {
    findings.push({
      code: 'text-before-frontmatter',
      message: 'Blank space comes before the opening "---", which must start the first line.',
      span: opening,
      refusedBy: BOTH,
      fixes: [replace('Remove the blank space', { start: 0, end: first }, '', 'safe')],
    });
  }
  const start = opening.end + 1;
  const closing = findLine(text, start, /\n---[ \t]*(?=\n|$)/g) ?? findLine(text, start, LOOSE_CLOSING);
  if (!closing) {
    const gap = text.indexOf('\n\n', opening.end);
    const end = gap < 0 ? text.trimEnd().length : gap;
    findings.push({
      code: 'frontmatter-not-closed',
      severity: 'error',
      message: 'The frontmatter is never closed. End it with a line that holds only "---".',
      span: opening,
      refusedBy: BOTH,
      fixes: [replace('Close it after its last line', { start: end, end }, '\n---', 'unsafe')],
    });
    return { bodyStart: 0, findings };
  }
  for (const span of [opening, closing]) {
    const line = text.slice(span.start, span.end);
    if (FENCE.test(line)) continue;
    findings.push({
      code: 'fence-malformed',
      message: 'A line that opens or closes the frontmatter must be three hyphens, "---", and nothing else.',
      span,
      refusedBy: span === opening && !line.startsWith('---') ? BOTH : ADK,
      fixes: [replace('Write "---"', span, '---', line.includes('#') ? 'unsafe' : 'safe')],
    });
  }
  return { yaml: { start, end: closing.start }, bodyStart: closing.end, findings };
}

const LOOSE_CLOSING = /\n(?:[ \t]*(?:-{3,}|[–—]-?)|\.\.\.)[ \t\xa0]*(?:#.*)?(?=\n|$)/g;

function findLine(text: string, from: number, pattern: RegExp): Span | undefined {
  pattern.lastIndex = from - 1;
  const match = pattern.exec(text);
  return match ? { start: match.index + 1, end: match.index + match[0].length } : undefined;
}

function noFrontmatter(text: string, span: Span, folderName: string | undefined): Finding {
  const base = { code: 'frontmatter-missing', severity: 'error', span, refusedBy: BOTH } as const;
  const later = /\n---[ \t]*\n(?:name|description):/.exec(text);
  if (later) {
    return {
      ...base,
      code: 'text-before-frontmatter',
      message: 'Text comes before the frontmatter, whose opening "---" must be the first line.',
      fixes: [replace('Remove the text before "---"', { start: 0, end: later.index + 1 }, '', 'unsafe')],
    };
  }
  const top = { start: 0, end: 0 };
  if (/^\s*(?:name|description):/.test(text)) {
    const message = 'The frontmatter has no opening "---" line.';
    return { ...base, message, fixes: [replace('Add the opening "---"', top, '---\n', 'unsafe')] };
  }
  const template = `---\nname: ${writeText(folderName ?? 'my-skill')}\ndescription: \n---\n\n`;
  const cause = span.start === span.end || !text.trim() ? 'The file is empty' : 'The file has no frontmatter';
  return {
    ...base,
    message: `${cause}. It must start with a name and a description between two "---" lines.`,
    fixes: [replace('Add frontmatter', top, template, 'unsafe')],
  };
}
