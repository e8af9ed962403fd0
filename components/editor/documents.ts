import { create } from 'zustand';
import { RequestError, requestJson, workspaceUrl } from '@/components/data/http';
import type { WorkspaceView } from '@/lib/server/api';
import type { FileView, Save } from '@/lib/server/files-api';
import { messageOf } from '@/lib/user-error';
import { dropDraft, keepDraft, readDraft } from './drafts';

const SAVE_AFTER_MS = 500;
const RETRY_AFTER_MS = 3000;

export type Home = Pick<WorkspaceView, 'name' | 'folder'>;

/** A file that is open. */
export interface Doc {
  home: Home;
  path: string;
  /** The version on disk that `text` was made from. */
  saved: FileView;
  text: string | undefined;
  /** Why the last save failed. */
  failure?: string;
  /** What is on disk now, if both that and `text` have changed. Nothing is saved until the person chooses. */
  theirs?: FileView;
}

export const useDocs = create<Record<string, Doc>>(() => ({}));

/** By folder, since workspaces of one name may be served at this address on different days. */
export function keyOf(home: Home, path: string): string {
  return `${home.folder}\n${path}`;
}

export function docAt(home: Home, path: string): Doc | undefined {
  return useDocs.getState()[keyOf(home, path)];
}

export function isUnsaved(doc: Doc | undefined): doc is Doc & { text: string } {
  return doc?.text !== undefined && doc.text !== doc.saved.text;
}

export function unsavedDocs(): (Doc & { text: string })[] {
  return Object.values(useDocs.getState()).filter(isUnsaved);
}

export function fileUrl(home: Home, path: string, route: 'file' | 'file/raw' = 'file'): string {
  return `${workspaceUrl(home.name)}/${route}?${new URLSearchParams({ path })}`;
}

export function putDoc(doc: Doc): void {
  const key = keyOf(doc.home, doc.path);
  const wasUnsaved = isUnsaved(useDocs.getState()[key]);
  useDocs.setState({ [key]: isUnsaved(doc) ? doc : { ...doc, failure: undefined } });
  if (wasUnsaved && !isUnsaved(doc)) dropDraft(key);
}

export function forgetDoc(home: Home, path: string): void {
  const key = keyOf(home, path);
  useDocs.setState(({ [key]: _, ...rest }) => rest, true);
  dropDraft(key);
}

let last: Promise<unknown> = Promise.resolve();

/** Reads and writes take turns, so that an answer never describes a file as it was before our own last save. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = last.then(work);
  last = result.catch(() => {});
  return result;
}

/** Opens a file, or brings it up to date. */
export function loadDoc(home: Home, path: string): Promise<void> {
  return inTurn(() => fetchDoc(home, path));
}

async function fetchDoc(home: Home, path: string): Promise<void> {
  const earlier = docAt(home, path);
  const known = (earlier?.theirs ?? earlier?.saved)?.version ?? '';
  const file = await requestJson<FileView | null>(`${fileUrl(home, path)}&known=${known}`);
  if (!file) return;
  const doc = docAt(home, path) ?? fromDraft(home, path, file);
  if (!isUnsaved(doc) || doc.text === file.text) putDoc({ home, path, saved: file, text: file.text });
  else putDoc({ ...doc, theirs: file.version === doc.saved.version ? undefined : file });
  if (isUnsaved(docAt(home, path))) saveLater(SAVE_AFTER_MS);
}

function fromDraft(home: Home, path: string, file: FileView): Doc | undefined {
  const draft = readDraft(keyOf(home, path));
  if (draft?.text === file.text) dropDraft(keyOf(home, path));
  const saved = draft?.base === file.version ? file : { version: draft?.base ?? null, size: 0 };
  return draft && { home, path, saved, text: draft.text };
}

export function editDoc(home: Home, path: string, text: string): void {
  const doc = docAt(home, path);
  if (!doc || doc.text === text) return;
  putDoc({ ...doc, text });
  saveLater(SAVE_AFTER_MS);
}

/** Settles a conflict or a failed save. With `mine`, what is on disk goes into the history. */
export function choose({ home, path, saved, theirs = saved, text }: Doc, side: 'mine' | 'theirs'): void {
  putDoc({ home, path, saved: theirs, text: side === 'mine' ? text : theirs.text });
  void saveAll();
}

let timer: ReturnType<typeof setTimeout> | undefined;

function saveLater(delay: number): void {
  clearTimeout(timer);
  timer = setTimeout(saveAll, delay);
}

/** Never rejects: a document that could not be saved says why, and is tried again. */
export function saveAll(): Promise<void> {
  clearTimeout(timer);
  if (unsavedDocs().length === 0) return Promise.resolve();
  return inTurn(async () => {
    for (const doc of unsavedDocs()) await save(doc);
  });
}

export function keepAsDraft({ home, path, text, saved }: Doc & { text: string }): boolean {
  return keepDraft(keyOf(home, path), { text, base: saved.version });
}

const writer = { id: Math.random().toString(36).slice(2), sequence: 0 };

export function saveRequest({ text, saved }: Doc & { text: string }): Save {
  return { text, base: saved.version, writer: { id: writer.id, sequence: ++writer.sequence } };
}

async function save(doc: Doc & { text: string }): Promise<void> {
  const { home, path, text } = doc;
  const update = (change: Partial<Doc>): void => putDoc({ ...(docAt(home, path) ?? doc), ...change });
  keepAsDraft(doc);
  if (doc.theirs) return;
  try {
    const file = await requestJson<FileView>(fileUrl(home, path), { method: 'PUT', body: saveRequest(doc) });
    update({ saved: { ...doc.saved, ...file, text }, failure: undefined });
  } catch (error) {
    if (error instanceof RequestError && error.status === 409) await fetchDoc(home, path).catch(() => {});
    const now = docAt(home, path);
    if (!isUnsaved(now) || now.theirs) return;
    update({ failure: messageOf(error) });
    saveLater(RETRY_AFTER_MS);
  }
}
