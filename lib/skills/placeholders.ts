import { applySplices, type Span, type Splice } from './positions';
import { pythonStr, pythonStrip } from './python-text';

export interface Placeholder extends Span {
  /** A state key, or `artifact.` and a path. */
  key: string;
  optional: boolean;
}

export interface PlaceholderLookup {
  state: Record<string, unknown>;
  artifact?(path: string): string | undefined;
}

export const ARTIFACT_PREFIX = 'artifact.';
const BRACES = /(?<![${\\])(\{+)([^{}]*)(\}+)/g;
const STATE_KEY = /^(?:(?:app|user|temp):)?[\p{XID_Start}_]\p{XID_Continue}*$/u;

export function findPlaceholders(text: string): Placeholder[] {
  const found: Placeholder[] = [];
  for (const { 1: open = '', 2: inside = '', 3: close = '', index } of text.matchAll(BRACES)) {
    const written = pythonStrip(inside);
    const optional = written.endsWith('?');
    const key = optional ? written.slice(0, -1) : written;
    if (!key.startsWith(ARTIFACT_PREFIX) && !STATE_KEY.test(key)) continue;
    // A brace with no partner belongs to the text around, as the last one does in {"a": {k}}.
    const pairs = Math.min(open.length, close.length);
    const start = index + open.length - pairs;
    found.push({ key, optional, start, end: start + inside.length + 2 * pairs });
  }
  return found;
}

/** Fills `{key}` and `{artifact.path}` in one pass. One with no value stays as it is, and its key is listed once. */
export function fillPlaceholders(text: string, lookup: PlaceholderLookup): { text: string; missing: string[] } {
  const splices: Splice[] = [];
  const missing = new Set<string>();
  for (const { key, optional, start, end } of findPlaceholders(text)) {
    const value = lookUp(key, lookup);
    if (value === undefined && !optional) missing.add(key);
    else splices.push({ start, end, text: value ?? '' });
  }
  return { text: applySplices(text, splices), missing: [...missing] };
}

function lookUp(key: string, lookup: PlaceholderLookup): string | undefined {
  if (key.startsWith(ARTIFACT_PREFIX)) return lookup.artifact?.(key.slice(ARTIFACT_PREFIX.length));
  return Object.hasOwn(lookup.state, key) ? pythonStr(lookup.state[key] ?? '') : undefined;
}
