import type { Outcome } from '../../sandbox/sandbox';
import type { JsonObject } from '../../trace/event';
import { foldArtifacts } from '../../trace/files';
import { oneLine } from '../../trace/format';
import { type Call, pastCalls, warn } from '../tool';

const MIB = 1024 * 1024;
const ARTIFACT_LIMITS = { fileBytes: 5 * MIB, totalBytes: 16 * MIB, count: 50 };

/** Stores what a script wrote, so that the author can open it, whether or not it becomes an artifact. */
export function keepChanges({ changes, uncollected }: Pick<Outcome, 'changes' | 'uncollected'>, call: Call): void {
  const { notes, turn } = call;
  for (const path of [...changes.keys()].sort()) {
    const bytes = changes.get(path);
    if (!bytes) {
      notes.removedPaths ??= [];
      notes.removedPaths.push(path);
    } else if (path.endsWith('/')) {
      notes.newFolders ??= [];
      notes.newFolders.push(path);
    } else {
      notes.files ??= [];
      notes.files.push({ path, size: bytes.length, hash: turn.blobs.put(bytes) });
    }
  }
  if (uncollected)
    warn(call, `These were too large, too many or unreadable, and were not kept: ${oneLine(uncollected.join(', '))}`);
}

/** Gives the kept files their versions, within ADK's limits, and returns the fields that tell the model. */
export function saveArtifacts({ changes, uncollected = [] }: Outcome, { notes, turn }: Call): JsonObject {
  const earlier = foldArtifacts(pastCalls(turn));
  const saved = new Set<string>();
  let room = ARTIFACT_LIMITS.totalBytes;
  for (const file of notes.files ?? []) {
    if (file.size > Math.min(room, ARTIFACT_LIMITS.fileBytes) || saved.size === ARTIFACT_LIMITS.count) continue;
    room -= file.size;
    file.version = earlier.get(file.path)?.length ?? 0;
    saved.add(file.path);
  }
  const unsaved = [...changes.keys()].filter((path) => changes.get(path) && !path.endsWith('/') && !saved.has(path));
  const skipped = [...unsaved, ...uncollected];
  return {
    ...(saved.size > 0 && { saved_artifacts: [...saved] }),
    ...(skipped.length > 0 && { skipped_artifacts: skipped.sort().slice(0, ARTIFACT_LIMITS.count) }),
  };
}
