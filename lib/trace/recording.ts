import { type AdkEvent, callsOf, isObject, type JsonObject, type Part, responsesOf } from './event';
import type { Entry } from './notes';
import { SKILL_TOOLS } from './tool-names';

export const MAX_TRACE_MIB = 64;

/** One run, as a file or a chat has it. Its ids are `e-N`, `i-N` and `fc-N`, so those of a replay match them. */
export interface Recording {
  /** The id of an evalset's case. */
  caseId?: string;
  entries: Entry[];
  /** Absent if the file does not say: the workspace's own then applies. */
  initialState?: JsonObject;
  /** An evalset keeps no changes of state, and may keep no results. */
  format: 'skillyard' | 'adk' | 'evalset';
}

export function isPromptEvent({ author, content }: AdkEvent): boolean {
  return author === 'user' && !!content && responsesOf(content).length === 0;
}

export function agentNameOf(entries: readonly Entry[]): string | undefined {
  return entries.find(({ event }) => event.author !== 'user')?.event.author;
}

/** ADK's format does not keep the prefix, but it shows in any call to one of the toolset's tools. */
export function toolPrefixOf(events: readonly AdkEvent[]): string | undefined {
  const names = events.flatMap(({ content }) => callsOf(content).map(({ name }) => name));
  const prefixes = names.flatMap((name) => {
    const tool = SKILL_TOOLS.find((each) => name === each || name.endsWith(`_${each}`));
    return tool ? [name.slice(0, -tool.length - 1)] : [];
  });
  return prefixes.find(Boolean);
}

/** Numbers events, turns and calls from 1, and leaves out streamed pieces. Notes follow their ids. */
export function renumbered(entries: readonly Entry[]): Entry[] {
  const turnIds = new Map<unknown, string>();
  let [turns, calls] = [0, 0];
  let waiting: { id: string; name: string; newId: string }[] = [];

  return entries
    .filter(({ event }) => !event.partial)
    .map(({ event, notes }, index) => {
      if (isPromptEvent(event)) [turns, waiting] = [turns + 1, []];
      const invocationId = `i-${Math.max(turns, 1)}`;
      turnIds.set(event.invocationId, invocationId);
      const callIds = new Map<string, string>();

      const numbered = (part: Part): Part => {
        const { functionCall: call, functionResponse: result } = part;
        if (call) {
          const newId = `fc-${++calls}`;
          waiting.push({ ...call, newId });
          callIds.set(call.id, newId);
          return { ...part, functionCall: { ...call, id: newId } };
        }
        if (!result) return part;
        // Without ids, results come in the order of their calls.
        const named = waiting.filter(({ name }) => name === result.name);
        const answered = named.find(({ id }) => id === result.id) ?? named[0];
        waiting = waiting.filter((each) => each !== answered);
        callIds.set(result.id, answered?.newId ?? '');
        return { ...part, functionResponse: { ...result, id: answered?.newId ?? '' } };
      };

      const next = { ...event, id: `e-${index + 1}`, invocationId };
      if (event.content) next.content = { ...event.content, parts: event.content.parts.map(numbered) };
      if (event.longRunningToolIds)
        next.longRunningToolIds = event.longRunningToolIds.map((id) => callIds.get(id) ?? id);
      if (event.actions?.stateDelta) {
        next.actions = { ...event.actions, stateDelta: withTurnIds(event.actions.stateDelta, turnIds) };
      }
      if (!notes.calls) return { event: next, notes };
      const moved = Object.entries(notes.calls).map(([id, call]) => [callIds.get(id) ?? id, call]);
      return { event: next, notes: { ...notes, calls: Object.fromEntries(moved) } };
    });
}

/** The record of an ephemeral skill names the turn that loaded it. */
function withTurnIds(state: JsonObject, turnIds: ReadonlyMap<unknown, string>): JsonObject {
  return Object.fromEntries(
    Object.entries(state).map(([key, value]) => {
      if (key === 'activated_in') return [key, turnIds.get(value) ?? value];
      return [key, isObject(value) ? withTurnIds(value, turnIds) : value];
    }),
  );
}
