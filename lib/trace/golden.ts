import { type AdkEvent, isObject, type JsonObject } from './event';
import type { Entry } from './notes';

/** A trace in the form of ADK's tests/*.json. The same run always gives the same bytes. */
export function formatTrace(entries: readonly Entry[], initialState: JsonObject): string {
  const events = entries.map(({ event }) => withoutMeasurements(event));
  const forced = entries.filter(({ notes }) => notes.forced).map(({ event }) => event.id);
  const disabledSkills = entries.flatMap(({ event, notes }) =>
    notes.turn?.disabledSkills ? [[event.id, notes.turn.disabledSkills]] : [],
  );
  // What ADK's format has no place for goes under one key, which ADK ignores.
  const extras = {
    ...(Object.keys(initialState).length > 0 && { initialState }),
    ...(forced.length > 0 && { forced }),
    ...(disabledSkills.length > 0 && { disabledSkills: Object.fromEntries(disabledSkills) }),
  };
  return `${JSON.stringify(sortKeys({ events, skillyard: { version: 1, ...extras } }), null, 2)}\n`;
}

export function traceFileName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['chat'];
  return `${[...words.slice(0, 8).join('-')].slice(0, 60).join('')}.json`;
}

function withoutMeasurements({ timestamp, usageMetadata, modelVersion, ...event }: AdkEvent): AdkEvent {
  return event;
}

/** The order of a call's arguments decides a script's argv, and that of a state value how it is printed. */
const KEPT_IN_ORDER = new Set(['args', 'stateDelta', 'initialState']);

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, KEPT_IN_ORDER.has(key) ? value[key] : sortKeys(value[key])]));
}
