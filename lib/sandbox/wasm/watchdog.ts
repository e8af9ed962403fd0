import { Socket } from 'node:net';

const MEMORY_INTERVAL_MS = 20;
/** What Node and an idle interpreter take, which is not the script's doing. */
const RUNTIME_BYTES = 160 * 1024 * 1024;
/** How long a script that was told to stop has to hand over its files. */
const GRACE_MS = 1000;

/** Runs on a thread of its own in the host, because a script may never let go of the main one. */
export function watchOverHost(memoryBytes: number): void {
  const kill = (): boolean => process.kill(process.pid, 'SIGKILL');
  setInterval(() => process.memoryUsage.rss() > memoryBytes + RUNTIME_BYTES && kill(), MEMORY_INTERVAL_MS);
  // Input ends when the server says stop, and when it dies.
  new Socket({ fd: 0, writable: false })
    .on('error', () => {})
    .on('close', () => {
      setTimeout(kill, GRACE_MS);
      process.kill(process.pid, 'SIGINT');
    })
    .resume();
}
