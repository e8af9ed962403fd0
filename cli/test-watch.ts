import { once } from 'node:events';
import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { isClutter } from '@/lib/skills/paths';
import { messageOf } from '@/lib/user-error';
import { paint, printError } from './terminal';

const SETTLE_MS = 60;

/** Calls `run` after each change below `paths`, one run at a time, until the signal is aborted. */
export async function watchTests(
  paths: string[],
  report: string | undefined,
  run: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const ignored = (file: string): boolean =>
    isClutter(basename(file)) || (!!report && resolve(file) === resolve(report));
  const announce = (): void =>
    console.error(paint('dim', 'Watching for changes. Press Ctrl+C to stop.\n', process.stderr));
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const runNext = (): void => {
    running = running.then(run).then(announce, (error: unknown) => printError(messageOf(error)));
  };
  const watcher = watch([...new Set(paths.map((path) => resolve(path)))], {
    ignoreInitial: true,
    followSymlinks: false,
    ignored,
  })
    .on('ready', announce)
    .on('error', (error) => printError(messageOf(error)))
    .on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(runNext, SETTLE_MS);
    });
  if (!signal.aborted) await once(signal, 'abort');
  clearTimeout(timer);
  await Promise.all([watcher.close(), running]);
}
