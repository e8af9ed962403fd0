import fc from 'fast-check';
import type { AdkEvent, JsonObject, Part } from '@/lib/trace/event';
import type { Entry, Notes } from '@/lib/trace/notes';

export const ACTIVE = '_adk_activated_skill_agent';

export function entry(event: Partial<AdkEvent>, notes: Notes = {}): Entry {
  return { event: { id: 'e-1', invocationId: 'i-1', author: 'agent', ...event }, notes };
}

export function prompt(text: string, notes?: Notes): Entry {
  return entry({ author: 'user', content: { role: 'user', parts: [{ text }] } }, notes);
}

export function reply(parts: Part[], notes?: Notes): Entry {
  return entry({ content: { role: 'model', parts } }, notes);
}

export interface Exchange {
  name: string;
  args?: JsonObject;
  response?: JsonObject;
}

/** A reply that makes these calls, and the entry that answers them. Call ids count from `fc-1`. */
export function exchange(calls: Exchange[], stateDelta?: JsonObject, notes?: Notes): Entry[] {
  const numbered = calls.map((call, index) => ({ id: `fc-${index + 1}`, args: {}, response: {}, ...call }));
  const parts = numbered.map(({ id, name, response }) => ({ functionResponse: { id, name, response } }));
  return [
    reply(numbered.map(({ id, name, args }) => ({ functionCall: { id, name, args } }))),
    entry({ content: { role: 'user', parts }, actions: stateDelta && { stateDelta } }, notes),
  ];
}

const anyObject = fc.dictionary(
  fc.constantFrom('skill_name', 'file_path', 'error', 'status', 'result', 'temp:x', ACTIVE),
  fc.oneof(fc.constantFrom('a', 'b'), fc.jsonValue({ maxDepth: 1 })),
);

const anyExchange = fc.record({
  name: fc.constantFrom('list_skills', 'load_skill', 'load_skill_resource', 'run_skill_script', 'other'),
  args: anyObject,
  response: anyObject,
});

/** Chats in any order and state of repair, with calls left open and arguments of the wrong type. */
export const anyEntries: fc.Arbitrary<Entry[]> = fc
  .array(
    fc.oneof(
      fc.string().map((text) => [prompt(text)]),
      fc.string().map((text) => [reply([{ text }])]),
      fc.tuple(fc.array(anyExchange, { minLength: 1, maxLength: 3 }), anyObject).map((pair) => exchange(...pair)),
      anyExchange.map((call) => exchange([call]).slice(0, 1)),
      anyObject.map((stateDelta) => [entry({ actions: { stateDelta } })]),
      fc.constant([entry({ errorCode: 'STOPPED' })]),
    ),
  )
  .map((groups) => groups.flat());
