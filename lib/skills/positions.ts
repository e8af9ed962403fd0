import type { Range, TextEdit } from './diagnostic';

/** Offsets into a text; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

/** The index of the last item that is at most `value`, in a sorted list; -1 if there is none. */
export function lastAtMost<T extends number | string>(sorted: readonly T[], value: T): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as T) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Makes a function that turns offsets into lines and columns, in a text with LF line ends. */
export function rangeFinder(text: string): (span: Span) => Range {
  const starts = [0];
  // Most places lie near the top, so lines are counted only as far as needed.
  let lineEnd = text.indexOf('\n');
  return ({ start, end }) => {
    for (; lineEnd >= 0 && lineEnd < end; lineEnd = text.indexOf('\n', lineEnd + 1)) starts.push(lineEnd + 1);
    const [first, last] = [lastAtMost(starts, start), lastAtMost(starts, end)];
    return {
      line: first + 1,
      column: start - (starts[first] ?? 0) + 1,
      endLine: last + 1,
      endColumn: end - (starts[last] ?? 0) + 1,
    };
  };
}

/** From `offset` to the end of its line. */
export function restOfLine(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return { start: offset, end: end < 0 ? text.length : end };
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The splices must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** Applies the edits of quick fixes to a file's text, and keeps its line ends and byte-order mark. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const starts = lineStarts(text);
  if (text.startsWith('\uFEFF')) starts[0] = 1;
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const offset = (line: number, column: number): number => (starts[line - 1] ?? text.length) + column - 1;
  return applySplices(
    text,
    edits.map((edit) => ({
      start: offset(edit.line, edit.column),
      end: offset(edit.endLine, edit.endColumn),
      text: edit.text.replaceAll('\n', lineEnd),
    })),
  );
}
