import type { CallNotes, Entry, StoredFile } from './notes';

export function callNotesOf(entries: readonly Entry[]): CallNotes[] {
  return entries.flatMap(({ notes }) => (notes.calls ? Object.values(notes.calls) : []));
}

/** Every saved version of each artifact, oldest first. */
export function foldArtifacts(calls: readonly CallNotes[]): Map<string, StoredFile[]> {
  const artifacts = new Map<string, StoredFile[]>();
  for (const file of calls.flatMap((call) => call.files ?? [])) {
    if (file.version === undefined) continue;
    const versions = artifacts.get(file.path) ?? [];
    versions.push(file);
    artifacts.set(file.path, versions);
  }
  return artifacts;
}

/** The last version of each file that calls made, without those that were removed again. */
export function latestFiles(calls: readonly CallNotes[]): StoredFile[] {
  const files = new Map<string, StoredFile>();
  for (const { files: made = [], removedPaths = [], folderOf } of calls) {
    if (folderOf !== undefined) for (const path of removedPaths) files.delete(path);
    for (const file of made) files.set(file.path, file);
  }
  return [...files.values()];
}
