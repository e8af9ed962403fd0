export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface DecodedText {
  /** Without the byte-order mark, and with LF line ends. */
  text: string;
  encoding: Encoding;
  hasByteOrderMark: boolean;
  /** False if some bytes do not fit the encoding. They read as U+FFFD. */
  valid: boolean;
}

const UTF16_MARKS: Record<string, Encoding> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
const STRICT_UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Reads a file that a person wrote: UTF-8, unless its byte-order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const encoding = UTF16_MARKS[`${bytes[0]},${bytes[1]}`] ?? 'utf-8';
  const exact = encoding === 'utf-8' ? utf8Text(bytes) : undefined;
  const raw = exact ?? new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const hasByteOrderMark = raw.startsWith('\uFEFF');
  const valid = exact !== undefined || !raw.includes('\uFFFD');
  return { text: withLf(hasByteOrderMark ? raw.slice(1) : raw), encoding, hasByteOrderMark, valid };
}

/** The exact text, byte-order mark included; undefined if the bytes are not UTF-8. */
export function utf8Text(bytes: Uint8Array): string | undefined {
  try {
    return STRICT_UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}

export function withLf(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** Python's order. JavaScript's own compares UTF-16 units, which puts emoji before U+E000 to U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Text from a file as it goes into a message: quoted, on one line, and cut if long. */
export function cite(text: string): string {
  return `"${(text.length > 120 ? `${text.slice(0, 117)}…` : text).replace(/\s/g, ' ')}"`;
}
