import { activeSkills } from '../toolset/lifecycle';
import { systemInstruction } from '../toolset/system-instruction';
import type { Tool, Turn } from '../toolset/tool';
import type { Blobs, Entry, RequestNotes } from '../trace/notes';
import type { Message, ModelRequest, RequestHead } from '../trace/request';
import { estimateTokens } from '../trace/tokens';
import { encodeHead } from './encode-head';
import { historyOf, loadedSkills } from './history';

/** The next request, and the notes from which it can be built again. */
export function buildRequest(
  turn: Turn,
  tools: ReadonlyMap<string, Tool>,
  entries: readonly Entry[],
): { request: ModelRequest; notes: RequestNotes } {
  const system = systemInstruction(turn, tools);
  const { head, bytes, toolTokens } = encodeHead(system.text, tools);
  const hiddenSkills = inactiveSkills(turn, entries);
  const catalogue = estimateTokens(system.catalogue);
  const { length } = entries;
  let messages: Message[] | undefined;
  return {
    request: {
      ...head,
      // A recorded model never reads them, and building them at every step would make a replay quadratic.
      get messages() {
        messages ??= historyOf(entries.slice(0, length), hiddenSkills, turn.blobs);
        return messages;
      },
    },
    notes: {
      head: turn.blobs.put(bytes),
      toolNames: [...tools.keys()],
      ...(hiddenSkills.length > 0 && { hiddenSkills }),
      ...(system.missing.length > 0 && { missingState: [...new Set(system.missing)] }),
      headTokens: { system: estimateTokens(system.text) - catalogue, catalogue, tools: toolTokens },
      durationMs: 0,
    },
  };
}

/** The request that led to the entry at `index`, if a model call did. */
export function pastRequest(entries: readonly Entry[], index: number, blobs: Blobs): ModelRequest | undefined {
  const notes = entries[index]?.notes.request;
  const head = notes && readHead(notes.head, blobs);
  return head && { ...head, messages: historyOf(entries.slice(0, index), notes.hiddenSkills ?? [], blobs) };
}

export function readHead(hash: string, blobs: Blobs): RequestHead | undefined {
  const bytes = blobs.get(hash);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

function inactiveSkills(turn: Turn, entries: readonly Entry[]): string[] {
  if (!turn.agent.options.lifecycle) return [];
  const active = activeSkills(turn);
  return [...loadedSkills(entries)].filter((name) => !active.includes(name));
}
