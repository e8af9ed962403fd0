import { type FunctionResponse, type JsonObject, type Part, responsesOf } from '../trace/event';
import type { Blobs, Entry } from '../trace/notes';
import type { Message } from '../trace/request';
import { attachmentMessage, partsForModel } from './attachment';

// An entry gives the same object every time, so that a model can remember what it made of it.
const messages = new WeakMap<Entry, Message>();

/** The messages of the request that follows these entries. Both live and past requests are built here. */
export function historyOf(entries: readonly Entry[], hiddenSkills: readonly string[], blobs: Blobs): Message[] {
  const history: Message[] = [];
  for (const entry of entries) {
    const message = messageOf(entry);
    if (message) history.push(hiddenSkills.length > 0 ? hideSkills(message, hiddenSkills) : message);
  }
  for (const { attachment } of Object.values(entries.at(-1)?.notes.calls ?? {})) {
    const bytes = attachment && blobs.get(attachment.hash);
    if (bytes) history.push(attachmentMessage(attachment.path, bytes));
  }
  return history;
}

/** The names of the skills whose instructions stand in these entries. */
export function loadedSkills(entries: readonly Entry[]): Set<string> {
  return new Set(
    entries.flatMap(({ event }) => responsesOf(event.content).flatMap((result) => skillLoadedBy(result) ?? [])),
  );
}

function messageOf(entry: Entry): Message | undefined {
  const { content } = entry.event;
  // Providers refuse a history that holds an empty message.
  if (!content || content.parts.length === 0) return undefined;
  const { providerData } = entry.notes;
  if (!providerData && entry.event.author !== 'user') return content;
  if (!messages.has(entry)) {
    messages.set(
      entry,
      providerData ? { ...content, providerData } : { ...content, parts: content.parts.flatMap(partsForModel) },
    );
  }
  return messages.get(entry);
}

export function skillLoadedBy({ name, response }: FunctionResponse): string | undefined {
  const isLoad = name.endsWith('load_skill') && 'instructions' in response;
  return isLoad && typeof response.skill_name === 'string' ? response.skill_name : undefined;
}

/** What stands in for the result that loaded a skill, once the skill is no longer active. */
export function unloadedResult(name: string): JsonObject {
  const detail = 'This skill is no longer active, so its instructions were taken out. Load it again to follow them.';
  return { skill_name: name, status: 'unloaded', detail };
}

function hideSkills(message: Message, names: readonly string[]): Message {
  const parts = message.parts.map((part): Part => {
    const result = part.functionResponse;
    const name = result && skillLoadedBy(result);
    if (!result || name === undefined || !names.includes(name)) return part;
    return { functionResponse: { ...result, response: unloadedResult(name) } };
  });
  return parts.some((part, index) => part !== message.parts[index]) ? { ...message, parts } : message;
}
