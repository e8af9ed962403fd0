import { afterEach, expect, test, vi } from 'vitest';
import { bash, hasLocalPython, hasOsSandbox } from '@/test/sandbox';
import { localRunner } from './native/local-runner';
import { openSandbox } from './open-sandbox';
import { probe } from './probe';
import { DEFAULT_LIMITS } from './sandbox';

afterEach(() => vi.unstubAllEnvs());

test.runIf(hasOsSandbox)("auto takes the operating system's sandbox", async () => {
  const sandbox = await openSandbox({ choice: 'auto', limits: { memoryBytes: undefined } });
  expect(sandbox.kind).toBe('os');
  await sandbox.close();
});

test('with only Node, auto takes WebAssembly and says why, and os refuses', async () => {
  vi.stubEnv('PATH', '');
  const sandbox = await openSandbox({ choice: 'auto' });
  expect(sandbox).toMatchObject({ kind: 'wasm', note: expect.stringMatching(/cannot be used: \w+/) });
  expect((await bash(sandbox, 'python3 -c "print(6 * 7)"')).stdout.text).toBe('42\n');
  await sandbox.close();
  await expect(openSandbox({ choice: 'os' })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining('--sandbox wasm'),
  });
});

test.runIf(hasLocalPython)('the probe fails a sandbox that confines nothing', async () => {
  await expect(probe(await localRunner(DEFAULT_LIMITS))).rejects.toThrow('reached a file and a network port');
});
