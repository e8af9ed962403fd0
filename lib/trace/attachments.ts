import type { Part } from './event';
import type { Entry } from './notes';

/** For all the files of one message. */
const MAX_ATTACHED_MIB = 20;

/** A file that came with a prompt. It stands in the event, so a trace needs nothing beside it. */
interface Attachment {
  /** What scripts find it under. */
  name: string;
  mimeType: string;
  /** Base64. */
  data: string;
}

/** The folders that a script's working folder has of its own. */
const TAKEN = /^(references|assets|scripts|skills|\.*)$/;
const MAX_NAME_LENGTH = 80;

/** Inline data without a name is for the model alone, as in ADK. */
export function attachmentOf({ inlineData }: Part): Attachment | undefined {
  if (!inlineData?.displayName) return undefined;
  const base = (inlineData.displayName.split(/[\\/]/).at(-1) ?? '').replace(/[\p{Cc}\p{Cs}"]/gu, '_');
  const name = [...base.normalize()].slice(-MAX_NAME_LENGTH).join('');
  return { name: TAKEN.test(name) ? `${name}_` : name, mimeType: inlineData.mimeType, data: inlineData.data };
}

export function attachmentsOf(entry: Entry | undefined): Attachment[] {
  return entry?.event.author === 'user'
    ? (entry.event.content?.parts.flatMap((part) => attachmentOf(part) ?? []) ?? [])
    : [];
}

export function sizeOf({ data }: Attachment): number {
  return Math.floor((data.length * 3) / 4) - (data.endsWith('==') ? 2 : data.endsWith('=') ? 1 : 0);
}

/** What is wrong with the files of one message, if anything. */
export function attachmentProblem(files: readonly { name: string; size: number }[]): string | undefined {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_ATTACHED_MIB * 1024 * 1024) {
    return `The files of one message may have ${MAX_ATTACHED_MIB} MiB together.`;
  }
  const seen = new Set<string>();
  const twin = files.find(({ name }) => seen.size === seen.add(name).size);
  return twin && `Two of the files are named ${twin.name}. Rename one.`;
}

export function captionOf(attachment: Attachment): string {
  return `[Attached file "${attachment.name}", ${sizeOf(attachment)} bytes. Scripts find it under that name in their working folder.]`;
}

/** The name of the file that a text introduces, if it starts with a caption. */
export function captionedName(text: string): string | undefined {
  return /^\[Attached file "([^"]+)", \d+ bytes\./.exec(text)?.[1];
}
