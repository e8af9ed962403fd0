import * as z from 'zod';
import { isEvalset, readEvalset } from './evalset';
import { type AdkEvent, isObject, type JsonObject, responsesOf } from './event';
import { eventSchema, jsonObject } from './event-schema';
import { TRACE_VERSION } from './golden';
import { checkShape, FileFault, parseJsonFile } from './json-file';
import type { Entry, Notes } from './notes';
import { isPromptEvent, type Recording, renumbered, toolPrefixOf } from './recording';

/** Valid JSON of some other kind. Among a workspace's tests, such a file is passed over. */
export class NotATrace extends FileFault {}

const names = z.array(z.string());

const extrasSchema = z.object({
  version: z.int(),
  initialState: jsonObject.optional(),
  disabledSkills: z.record(z.string(), names).default({}),
  forced: names.default([]),
  editedResults: names.default([]),
  outside: names.default([]),
  requests: z.record(z.string(), z.string()).default({}),
});

const traceSchema = z.object({
  events: z.array(eventSchema),
  state: jsonObject.nullish(),
  skillyard: extrasSchema.optional(),
});

/** The runs in a golden trace, an exported session or an evalset. Throws a `FileFault`. */
export function readTrace(text: string): Recording[] {
  const value = parseJsonFile(text);
  if (isEvalset(value)) {
    return readEvalset(value).map(({ id, events, initialState }) => ({
      caseId: id,
      entries: renumbered(entriesOf(events)),
      initialState,
      format: 'evalset',
    }));
  }
  if (!isObject(value) || !('events' in value)) {
    throw new NotATrace('is not a trace: it has neither "events" nor "eval_cases" at its top.');
  }
  if (isObject(value.skillyard) && Number(value.skillyard.version) > TRACE_VERSION) {
    throw new FileFault('was written by a newer Skillyard. Upgrade to read it.');
  }
  const { events, state, skillyard } = checkShape(value, traceSchema, 'trace');
  const entries = renumbered(entriesOf(events, skillyard));
  if (entries.length === 0) throw new FileFault('has no events.');
  const initialState = skillyard?.initialState ?? untouchedState(state ?? {}, events);
  return [{ entries, initialState, format: skillyard ? 'skillyard' : 'adk' }];
}

function entriesOf(events: AdkEvent[], extras?: z.output<typeof extrasSchema>): Entry[] {
  const toolPrefix = toolPrefixOf(events);
  const [forced, edited] = [new Set(extras?.forced), new Set(extras?.editedResults)];
  const outside = new Set(extras?.outside);
  const disabledSkills = new Map(Object.entries(extras?.disabledSkills ?? {}));
  const requests = new Map(Object.entries(extras?.requests ?? {}));
  let fingerprint: string | undefined;

  return events.map((event) => {
    const results = responsesOf(event.content);
    const notes: Notes = {};
    if (isPromptEvent(event))
      notes.turn = { model: 'recorded', toolPrefix, disabledSkills: disabledSkills.get(event.id) };
    if (forced.has(event.id)) notes.forced = true;
    for (const { id } of results.filter(({ id }) => edited.has(id) || outside.has(id))) {
      const marks = { ...(edited.has(id) && { edited: true }), ...(outside.has(id) && { outside: true }) };
      notes.calls = { ...notes.calls, [id]: { durationMs: 0, ...marks } };
    }
    const isReply = event.author !== 'user' && !!event.content && results.length === 0;
    fingerprint = requests.get(event.id) ?? fingerprint;
    if (isReply && fingerprint && !notes.forced) notes.fingerprint = fingerprint;
    // Files written by hand often leave the role out.
    return { event: isReply ? { ...event, content: { parts: [], ...event.content, role: 'model' } } : event, notes };
  });
}

/** A session keeps only its last state. What no event set was there from the start. */
function untouchedState(state: JsonObject, events: readonly AdkEvent[]): JsonObject | undefined {
  const set = new Set(events.flatMap(({ actions }) => Object.keys(actions?.stateDelta ?? {})));
  const untouched = Object.entries(state).filter(([key]) => !set.has(key) && key !== '__session_metadata__');
  return untouched.length > 0 ? Object.fromEntries(untouched) : undefined;
}
