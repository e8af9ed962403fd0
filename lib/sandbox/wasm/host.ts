// The entry of a process that runs one job in WebAssembly. Arguments: the language, and the cap on memory.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { Order, Print } from './protocol';
import { watchOverHost } from './watchdog';

const print: Print = (fd, bytes) => writeFileSync(fd, bytes);

async function serve(language: string | undefined, memoryBytes: number): Promise<void> {
  // With streams of its own, the thread leaves ours blocking, which is what holds back a script that prints fast.
  new Worker(new URL(import.meta.url), { workerData: memoryBytes, stdout: true, stderr: true });
  const stop = new AbortController();
  process.on('SIGINT', () => stop.abort());
  const ordered = once(process, 'message');
  const run = language === 'python' ? (await import('./python-job')).runPython : (await import('./bash-job')).runBash;
  const [order] = (await ordered) as [Order];
  process.send?.(await run(order, print, stop.signal));
}

if (isMainThread) await serve(process.argv[2], Number(process.argv[3]));
else watchOverHost(workerData as number);
