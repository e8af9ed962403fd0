// What may differ between two runs that count as the same.
import { isObject, type JsonObject } from './event';

const PROSE = ['error', 'detail', 'message', 'lifecycle_notice'];
const UNORDERED = ['resources', 'saved_artifacts', 'skipped_artifacts'];
const TRACEBACK = 'Traceback (most recent call last):';

/** Equal as JSON, whatever the order of keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return a === b;
  return keysOfBoth(a, b).every((key) => sameJson(ownValue(a, key), ownValue(b, key)));
}

export function keysOfBoth(a: JsonObject, b: JsonObject): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])];
}

export function ownValue(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** One field of a result of the toolset's own tools, without what each implementation words in its own way. */
export function comparableField(response: JsonObject, key: string): unknown {
  const value = ownValue(response, key);
  if (Array.isArray(value)) return UNORDERED.includes(key) ? value.toSorted() : value;
  if (typeof value !== 'string') return value;
  const isBinaryNotice = key === 'status' && 'file_path' in response && !('stdout' in response);
  if (PROSE.includes(key) || isBinaryNotice) return { said: value.trim() !== '' };
  return key === 'stderr' ? meaningOfStderr(value) : value;
}

function meaningOfStderr(stderr: string): unknown {
  const lines = stderr.trimEnd().split('\n');
  const last = lines.at(-1) ?? '';
  const traceback = lines.indexOf(TRACEBACK);
  const before = lines.slice(0, traceback < 0 ? -1 : traceback);
  // Only the end of a line is searched for the number, so that a long one costs no more than a short one.
  const exitCode = /\bexit(ed)?\b/i.test(last) ? /(-?\d+)\W*$/.exec(last.slice(-40))?.[1] : undefined;
  if (exitCode !== undefined) return { before, exitCode };
  if (/\btimed? ?out\b/i.test(last)) return { before, timedOut: true };
  return traceback < 0 ? stderr : { before, raised: last };
}
