import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Runner } from './runner';
import { DEFAULT_LIMITS, type Job } from './sandbox';
import { Watch } from './watch';

const VARIABLE = 'SKILLYARD_CANARY';

const PROBE = `
import _socket, os, sys
def reaches(attempt):
    try:
        attempt()
        return True
    except (OSError, KeyError):
        return False
canaries = {
    'file': lambda: open(sys.argv[1]).close(),
    'environment variable': lambda: os.environ['${VARIABLE}'],
    'network port': lambda: _socket.socket().connect(('127.0.0.1', int(sys.argv[2]))),
}
reached = [name for name, attempt in canaries.items() if reaches(attempt)]
if reached:
    sys.exit('a test script reached a ' + ' and a '.join(reached) + ' outside it')
if os.spawnlp(os.P_WAIT, 'true', 'true') != 0:
    sys.exit('a test script could not start a program')
print('contained')
`;

/**
 * Throws unless the runner runs Python, and keeps it from a file, a variable and a port that are set out for it.
 * It must be the runner's first job, so that the variable is there before any of its processes is.
 */
export async function probe(runner: Runner): Promise<void> {
  const file = join(tmpdir(), `skillyard-canary-${randomUUID()}`);
  const listener = createServer((socket) => socket.destroy());
  try {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    writeFileSync(file, '', { flag: 'wx' });
    process.env[VARIABLE] = '1';
    const job: Job = {
      language: 'python',
      script: 'probe.py',
      args: [file, String((listener.address() as AddressInfo).port)],
      files: new Map([['probe.py', Buffer.from(PROBE)]]),
      timeoutMs: 15_000,
      signal: new AbortController().signal,
    };
    const watch = new Watch(job, DEFAULT_LIMITS);
    const { exitCode } = await runner.run(job, watch);
    const { stdout, stderr } = watch.finish();
    if (exitCode === 0 && stdout.text === 'contained\n') return;
    throw new Error(stderr.text.trim().split('\n').at(-1) || `a test script ended with code ${exitCode}`);
  } finally {
    delete process.env[VARIABLE];
    listener.close();
    rmSync(file, { force: true });
  }
}
