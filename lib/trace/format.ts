const SUBJECT_LENGTH = 120;

export function formatNumber(value: number): string {
  const whole = Math.round(value);
  // The first use of a locale takes milliseconds, which a command with only small numbers need not wait for.
  return Math.abs(whole) < 1000 ? String(whole) : whole.toLocaleString('en-US');
}

export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1) return '<1 ms';
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} m ${seconds % 60} s`;
}

export function formatBytes(size: number): string {
  if (size < 1000) return `${size} B`;
  return size < 999_950 ? `${(size / 1000).toFixed(1)} KB` : `${(size / 1_000_000).toFixed(1)} MB`;
}

/** The start of a text, on one line. */
export function oneLine(text: string): string {
  const start = text.trimStart().slice(0, SUBJECT_LENGTH * 4);
  const line = start.replace(/\s+/g, ' ').trimEnd();
  const characters = line.length > SUBJECT_LENGTH ? [...line] : [];
  return characters.length > SUBJECT_LENGTH ? `${characters.slice(0, SUBJECT_LENGTH).join('')}…` : line;
}

const LINE_MARKS = /^ {0,3}(?:```.*|#{1,6} |> )/gm;
const SPAN_MARKS = /`([^`]+)`|\*\*(\S[^*]*)\*\*|!?\[([^[\]]+)\]\([^()]*\)/g;

function withoutSpanMarks(text: string): string {
  return text.replace(SPAN_MARKS, (_span, code, bold, label) => code ?? withoutSpanMarks(bold ?? label));
}

/** The start of a reply on one line, without Markdown's commonest marks. The parser is too large to load for this. */
export function oneLineOfMarkdown(text: string): string {
  const start = text.trimStart().slice(0, SUBJECT_LENGTH * 4);
  return oneLine(withoutSpanMarks(start.replace(LINE_MARKS, '')));
}
