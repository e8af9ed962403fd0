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

/** What scripts have done so far to a skill's lasting folder. */
export function foldFolder(calls: readonly CallNotes[], skill: string): Map<string, StoredFile | 'folder' | 'removed'> {
  const changes = new Map<string, StoredFile | 'folder' | 'removed'>();
  for (const call of calls) {
    if (call.folderOf !== skill) continue;
    for (const path of call.removedPaths ?? []) changes.set(path, 'removed');
    for (const path of call.newFolders ?? []) changes.set(path, 'folder');
    for (const file of call.files ?? []) changes.set(file.path, file);
  }
  return changes;
}
