import { maskedPrompt } from '../agent/masked';
import type { JsonObject } from '../trace/event';
import type { Entry } from '../trace/notes';
import type { Mask } from './mask';

interface ChatRecord {
  initialState: JsonObject;
  entries: readonly Entry[];
}

/** For a chat that no turn has masked: one that comes from elsewhere, or is older than a secret. */
export function maskedRecord(record: ChatRecord, mask: Mask | undefined): ChatRecord {
  if (!mask) return record;
  const entries = record.entries.map(({ event, notes }) => {
    const { content, actions, errorMessage } = event;
    const masked = {
      ...(content && { content: { ...content, parts: maskedPrompt({ parts: content.parts }, mask).parts } }),
      ...(actions && { actions: mask.json(actions) }),
      ...(errorMessage && { errorMessage: mask.text(errorMessage) }),
    };
    return { event: { ...event, ...masked }, notes };
  });
  return { initialState: mask.json(record.initialState), entries };
}
