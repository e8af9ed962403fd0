import { diffArrays } from 'diff';
import { type DecodedText, decodeText } from '../../skills/text';

/** How a text lies on disk. */
export type TextFormat = Omit<DecodedText, 'text'>;

const DIFF_TIMEOUT_MS = 200;

export function encodeText(text: string, { encoding, hasByteOrderMark }: TextFormat): Uint8Array {
  const whole = hasByteOrderMark ? `\uFEFF${text}` : text;
  if (encoding === 'utf-8') return new TextEncoder().encode(whole);
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let index = 0; index < whole.length; index++)
    view.setUint16(index * 2, whole.charCodeAt(index), encoding === 'utf-16le');
  return new Uint8Array(view.buffer);
}

/** `text`, which has LF line ends, with the encoding, byte-order mark and line ends of `original`. */
export function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const { text: before, ...format } = decodeText(original);
  const ends = new TextDecoder(format.encoding).decode(original).match(/\r\n?|\n/g) ?? [];
  return encodeText(withLineEnds(text, before, ends), format);
}

/** Where a file mixes line ends, a line that stays keeps its own, and a new one gets that of the line above. */
function withLineEnds(text: string, before: string, ends: readonly string[]): string {
  let end = ends[0] ?? '\n';
  const lines = text.split('\n');
  const changes = new Set(ends).size > 1 && diffArrays(before.split('\n'), lines, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return lines.join(end);
  const pieces: string[] = [];
  let old = 0;
  for (const { value, added, removed } of changes) {
    for (const line of value) {
      if (!added) end = ends[old++] ?? end;
      // A lone CR before an LF would read as one line end.
      if (!removed) pieces.push(line, line === '' && end === '\n' && pieces.at(-1) === '\r' ? '\r' : end);
    }
  }
  return pieces.slice(0, -1).join('');
}

/** The one replacement that turns `before` into `after`: from `start` to `end` in the former. */
export function changedSpan(before: string, after: string): { start: number; end: number; text: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  if (/[\uD800-\uDBFF]/.test(before[start - 1] ?? '')) start--;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (tail > 0 && /[\uDC00-\uDFFF]/.test(before.at(-tail) ?? '')) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
