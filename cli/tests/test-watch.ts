import { once } from 'node:events';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '@/lib/user-error';
import { watchFolders } from '@/lib/workspace/watch-folders';
import { note, printError } from '../terminal';

const SETTLE_MS = 60;

/** Calls `run` after each change below `paths`, one run at a time, until the signal is aborted. */
export async function watchTests(
  paths: string[],
  report: string | undefined,
  run: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const announce = (): void => note('Watching for changes. Press Ctrl+C to stop.\n');
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const runNext = (): void => {
    running = running.then(run).then(announce, (error: unknown) => printError(messageOf(error)));
  };
  const onChange = (file: string): void => {
    if (report && file === resolve(report)) return;
    clearTimeout(timer);
    timer = setTimeout(runNext, SETTLE_MS);
  };
  const folders = paths.map((path) => resolve(statSync(path).isDirectory() ? path : dirname(path)));
  const stop = await watchFolders([...new Set(folders)], onChange, (error) => printError(messageOf(error)));
  announce();
  if (!signal.aborted) await once(signal, 'abort');
  stop();
  clearTimeout(timer);
  await running;
}
