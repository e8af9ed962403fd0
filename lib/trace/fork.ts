import type { JsonObject } from './event';
import { callNotesOf } from './files';
import type { Entry } from './notes';
import type { Step } from './step';

/**
 * The entries that a fork at this step keeps. A call keeps its result, which `response` replaces;
 * anything else is dropped, to be said again.
 */
export function entriesBeforeFork(entries: readonly Entry[], step: Step, response?: JsonObject): Entry[] {
  if (step.resultIndex === undefined) return entries.slice(0, step.entryIndex);
  const kept = entries.slice(0, step.resultIndex + 1);
  const last = kept.at(-1);
  const id = step.call?.id;
  if (!response || !last?.event.content || id === undefined) return kept;

  const parts = last.event.content.parts.map((part) =>
    part.functionResponse?.id === id ? { ...part, functionResponse: { ...part.functionResponse, response } } : part,
  );
  // What the script printed is no longer what the model is sent, and must not be shown as that.
  const { script, attachment, ...notes } = step.notes ?? { durationMs: 0 };
  const calls = { ...last.notes.calls, [id]: { ...notes, edited: true } };
  return kept.with(-1, { event: { ...last.event, content: { role: 'user', parts } }, notes: { ...last.notes, calls } });
}

/** The hashes of the stored requests and files that these entries refer to. */
export function blobsIn(entries: readonly Entry[]): Set<string> {
  const files = callNotesOf(entries).flatMap(({ files = [], attachment }) =>
    attachment ? [attachment, ...files] : files,
  );
  return new Set([...entries.flatMap(({ notes }) => notes.request?.head ?? []), ...files.map(({ hash }) => hash)]);
}
