import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bash, hasBubblewrap, KINDS, python } from '@/test/sandbox';
import { countRunning, descendants, hasPs, markedSleep, processes, spawnWithSandbox } from '@/test/sandbox-process';
import { openSandbox } from './open-sandbox';

const SOON = { timeout: 10_000 };

async function open(choice) {
  const sandbox = await openSandbox({ choice });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

describe.runIf(hasPs).each(KINDS)('%s', (choice) => {
  test('a killed server leaves no script, spare or folder behind', async () => {
    const folder = mkdtempSync(`${tmpdir()}/lifetime-`);
    const server = spawnWithSandbox(
      `const sandbox = await openSandbox({ choice: '${choice}' });
      sandbox.warm(['python', 'bash']);
      await run(sandbox, 'python', 'import time; print(1); time.sleep(20)', { onOutput: () => console.log('up') });`,
      { TMPDIR: folder },
    );
    onTestFinished(() => {
      server.kill('SIGKILL');
      rmSync(folder, { recursive: true });
    });
    await once(server.stdout, 'data');
    const started = descendants(server.pid);
    expect(started.length).toBeGreaterThan(0);
    server.kill('SIGKILL');
    await expect.poll(() => processes().filter(({ pid }) => started.includes(pid)), SOON).toEqual([]);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('spares do not keep a process alive', async () => {
    const cli = spawnWithSandbox(`const sandbox = await openSandbox({ choice: '${choice}' });
      sandbox.warm(['python', 'bash']);
      console.log((await run(sandbox, 'bash', 'printf done')).stdout.text);`);
    expect(await Promise.all([text(cli.stdout), once(cli, 'exit')])).toEqual(['done\n', [0, null]]);
  });

  test('closing stops what runs', async () => {
    const sandbox = await open(choice);
    const outcome = await python(sandbox, 'import time; print(1); time.sleep(20)', { onOutput: () => sandbox.close() });
    expect(outcome.endedBy).toBe('stop');
    await expect(bash(sandbox, '')).rejects.toThrow(/closed/);
  });

  describe.skipIf(choice === 'wasm')('with real processes', () => {
    test('Stop ends the whole tree', async () => {
      const sleep = markedSleep();
      const stop = new AbortController();
      const inOwnSession = `python3 -c 'import os; os.setsid(); os.execvp("sleep", "${sleep}".split())'`;
      const outcome = bash(await open(choice), `nohup ${sleep} & ${inOwnSession} & ${sleep}; :`, {
        signal: stop.signal,
      });
      await expect.poll(() => countRunning(sleep), SOON).toBe(3);
      stop.abort();
      expect((await outcome).endedBy).toBe('stop');
      await expect.poll(() => countRunning(sleep), SOON).toBe(0);
    });

    test('a background child neither holds a run open nor outlives it', async () => {
      const sleep = markedSleep();
      const daemon = choice === 'os' && hasBubblewrap ? `(setsid ${sleep} &);` : '';
      const outcome = await bash(await open(choice), `${sleep} & ${daemon} sleep 0.1; echo done`, {
        timeoutMs: 10_000,
      });
      expect(outcome).toMatchObject({ exitCode: 0, stdout: { text: 'done\n' } });
      expect(outcome.endedBy).toBeUndefined();
      await expect.poll(() => countRunning(sleep), SOON).toBe(0);
    });

    test('a signal is told from an exit code', async () => {
      const sandbox = await open(choice);
      expect(await bash(sandbox, 'kill -TERM $$')).toMatchObject({ exitCode: -15, stderr: { text: '' } });
      expect((await bash(sandbox, 'exit 143')).exitCode).toBe(143);
    });

    test('Python waits for its threads, and can start workers', async () => {
      const source = `import multiprocessing, threading
def square(n): return n * n
if __name__ == '__main__':
    for method in ('fork', 'spawn'):
        with multiprocessing.get_context(method).Pool(2) as pool: print(pool.map(square, [2, 3]))
    threading.Timer(0.1, print, ['late']).start()`;
      expect((await python(await open(choice), source)).stdout.text).toBe('[4, 9]\n[4, 9]\nlate\n');
    });

    test('jobs past the eighth wait their turn, and can be stopped while they do', async () => {
      const sandbox = await open(choice);
      const sleep = markedSleep();
      const [first, last] = [new AbortController(), new AbortController()];
      const busy = Array.from({ length: 8 }, () => bash(sandbox, `${sleep}; :`, { signal: first.signal }));
      const stopped = bash(sandbox, 'echo ran', { signal: last.signal });
      const patient = Array.from({ length: 12 }, (_, n) => bash(sandbox, `echo ${n}`));
      await expect.poll(() => countRunning(sleep), SOON).toBe(8);
      last.abort();
      expect(await stopped).toMatchObject({ endedBy: 'stop', stdout: { text: '' } });
      first.abort();
      await Promise.all(busy);
      expect((await Promise.all(patient)).map(({ stdout }) => Number(stdout.text))).toEqual([...patient.keys()]);
    });
  });
});
