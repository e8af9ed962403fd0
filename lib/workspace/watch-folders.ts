import { basename } from 'node:path';
import { DATABASE_FILE } from '../sessions/database-file';
import { isClutter } from '../skills/paths';

/** Files are stamped from a coarser clock than ours. */
const FILE_CLOCK_LAG_MS = 20;

/** Reports each absolute path that changes below the folders from this moment on. Resolves to a function that stops it. */
export async function watchFolders(
  folders: string[],
  onChange: (path: string) => void,
  onError: (error: unknown) => void,
): Promise<() => void> {
  // What changes while the library is loading and scanning is reported too.
  const startTime = Date.now() - FILE_CLOCK_LAG_MS;
  const { default: Watchpack } = await import('watchpack');
  const watcher = new Watchpack({
    followSymlinks: false,
    ignored: (path) =>
      !folders.includes(path) && (isClutter(basename(path)) || basename(path).startsWith(DATABASE_FILE)),
  });
  watcher.on('change', onChange).on('remove', onChange).on('error', onError);
  watcher.watch({ directories: folders, startTime });
  return () => watcher.close();
}
