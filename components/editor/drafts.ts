/** Text that is not on disk yet. The browser keeps it, so that it outlasts a reload, a crash or a server that is down. */
export interface Draft {
  text: string;
  base: string | null;
}

const PREFIX = 'skillyard.draft:';

export function readDraft(key: string): Draft | undefined {
  return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? undefined;
}

/** False if the browser has no room for it. */
export function keepDraft(key: string, draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function dropDraft(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

export function draftKeys(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
}
