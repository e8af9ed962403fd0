import { useEffect } from 'react';
import { toast } from 'sonner';
import { useWorkspace } from '@/components/data/workspace';
import { fileUrl, keepAsDraft, keyOf, loadDoc, saveAll, saveRequest, unsavedDocs } from './documents';
import { draftKeys } from './drafts';
import { addTab } from './tabs';

/** Browsers finish a request of a page that is gone only if it is smaller than 64 KiB. */
const LARGEST_PARTING_SAVE = 60_000;

/** Saves what was typed, so that the next message, export or import sees it, and warns of what cannot be saved. */
export async function flushEdits(): Promise<void> {
  await saveAll();
  const paths = unsavedDocs().flatMap(({ path, failure, theirs }) => (failure || theirs ? [path] : []));
  if (paths.length > 0)
    toast.warning(`Your changes to ${paths.join(', ')} are not saved, so the version on disk is used.`, {
      id: 'unsaved',
    });
}

function saveOnLeaving(): void {
  for (const doc of unsavedDocs()) {
    keepAsDraft(doc);
    if (doc.theirs) continue;
    const body = new Blob([JSON.stringify(saveRequest(doc))], { type: 'application/json' });
    // If it fails, the draft is offered when the page is next opened.
    fetch(fileUrl(doc.home, doc.path), { method: 'PUT', body, keepalive: true }).catch(() => {});
  }
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  const docs = unsavedDocs();
  const size = new Blob([JSON.stringify(docs.map(({ text }) => text))]).size;
  if (size > LARGEST_PARTING_SAVE || docs.some(({ failure, theirs }) => failure || theirs)) event.preventDefault();
  if (event.defaultPrevented) void saveAll();
}

/** Saves when the page is left, and takes up what an earlier page could not save. */
export function useAutosave(): void {
  const { name, folder } = useWorkspace();
  useEffect(() => {
    const home = { name, folder };
    const start = keyOf(home, '');
    for (const key of draftKeys().filter((each) => each.startsWith(start))) {
      addTab(home, key.slice(start.length));
      // Its tab shows the failure, once it is opened.
      loadDoc(home, key.slice(start.length)).catch(() => {});
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('blur', saveAll, { signal });
    addEventListener('pagehide', saveOnLeaving, { signal });
    addEventListener('beforeunload', askBeforeLeaving, { signal });
    document.addEventListener('visibilitychange', saveAll, { signal });
    return () => listening.abort();
  }, [name, folder]);
}
