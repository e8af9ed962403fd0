import { type AdkEvent, isObject, type JsonObject } from './event';
import type { Entry } from './notes';
import { renumbered } from './recording';

export const TRACE_VERSION = 1;

const FINGERPRINT_LENGTH = 12;

/** Stands for the system instruction and the tool schemas that a reply was given to. */
export function fingerprintOf({ notes }: Entry): string | undefined {
  return notes.request?.head.slice(0, FINGERPRINT_LENGTH) ?? notes.fingerprint;
}

/** A trace in the form of ADK's tests/*.json. The same run always gives the same bytes. */
export function formatTrace(run: readonly Entry[], initialState: JsonObject | undefined): string {
  const entries = renumbered(run);
  const extras = withoutEmpty({
    forced: entries.filter(({ notes }) => notes.forced).map(({ event }) => event.id),
    disabledSkills: Object.fromEntries(
      entries.flatMap(({ event, notes }) =>
        notes.turn?.disabledSkills ? [[event.id, notes.turn.disabledSkills]] : [],
      ),
    ),
    editedResults: entries.flatMap(({ notes: { calls = {} } }) => Object.keys(calls).filter((id) => calls[id]?.edited)),
    outside: entries.flatMap(({ notes: { calls = {} } }) => Object.keys(calls).filter((id) => calls[id]?.outside)),
    requests: changingFingerprints(entries),
  });
  const events = entries.map(({ event }) => withoutMeasurements(event));
  // What ADK's format has no place for goes under one key, which ADK ignores.
  const skillyard = { version: TRACE_VERSION, initialState, ...extras };
  return `${JSON.stringify(sortKeys({ events, skillyard }), null, 2)}\n`;
}

/** A name for a test's file, from a chat's title or another file's name. */
export function testNameOf(title: string): string {
  const words = title
    .replace(/\.json$/i, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu) ?? ['chat'];
  return [...words.slice(0, 8).join('-')].slice(0, 60).join('');
}

export function traceFileName(title: string): string {
  return `${testNameOf(title)}.json`;
}

/** The name itself, or else the first of `name-2`, `name-3` and so on that is not taken. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** By event id, wherever it is not that of the reply before. */
function changingFingerprints(entries: readonly Entry[]): Record<string, string> {
  const fingerprints: Record<string, string> = {};
  let last: string | undefined;
  for (const entry of entries) {
    const fingerprint = fingerprintOf(entry);
    if (fingerprint && fingerprint !== last) fingerprints[entry.event.id] = fingerprint;
    last = fingerprint ?? last;
  }
  return fingerprints;
}

function withoutMeasurements({ timestamp, usageMetadata, modelVersion, partial, ...event }: AdkEvent): AdkEvent {
  const actions = withoutEmpty({ ...event.actions });
  return { ...event, actions: Object.keys(actions).length > 0 ? actions : undefined };
}

function withoutEmpty(fields: JsonObject): JsonObject {
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && !isEmpty(value)));
}

/** The order of a call's arguments decides a script's argv, and that of a state value how it is printed. */
const KEPT_IN_ORDER = new Set(['args', 'stateDelta', 'initialState']);

export function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, KEPT_IN_ORDER.has(key) ? value[key] : sortKeys(value[key])]));
}
