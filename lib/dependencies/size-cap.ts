import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_EVERY_MS = 1000;

/** Runs `work`, and aborts its signal once the folder has grown past `bytes`. It looks once more at the end. */
export async function withSizeCap<Result>(
  folder: string,
  bytes: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<{ result: Result; isOver: boolean }> {
  const [over, done] = [new AbortController(), new AbortController()];
  const watch = async (): Promise<void> => {
    for (let isLast = false; !isLast && !over.signal.aborted; ) {
      isLast = await sleep(LOOK_EVERY_MS, false, { signal: done.signal }).catch(() => true);
      if ((await sizeOf(folder)) > bytes) over.abort();
    }
  };
  const [result] = await Promise.all([work(over.signal).finally(() => done.abort()), watch()]);
  return { result, isOver: over.signal.aborted };
}

/** du fails, and still counts, when a file goes while it looks. */
function sizeOf(folder: string): Promise<number> {
  return new Promise((resolve) => {
    execFile('du', ['-sk', folder], (_error, stdout) => resolve(Number.parseInt(stdout, 10) * 1024));
  });
}
