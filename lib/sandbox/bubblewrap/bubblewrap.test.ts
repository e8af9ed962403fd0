import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { json } from 'node:stream/consumers';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { bash, hasBubblewrap, python } from '@/test/sandbox';
import { descendants, hasPs, processes, spawnWithSandbox } from '@/test/sandbox-process';
import { openSandbox } from '../open-sandbox';

const MIB = 1024 * 1024;
const limits = { memoryBytes: 100 * MIB, scratchBytes: 8 * MIB, processes: 10 };

/** Each is bounded, so that it would do no harm if its guard failed. */
const GUARDS = [
  {
    name: 'processes',
    source: `import os, time
count = 1
try:
    for _ in range(40):
        if os.fork() == 0: time.sleep(5); os._exit(0)
        count += 1
except BlockingIOError: print(count)`,
    outcome: { stdout: { text: '10\n' } },
  },
  {
    name: 'memory of all processes together',
    source: 'import os, time\nos.fork(); os.fork()\nkept = b"x" * (50 << 20)\ntime.sleep(5)',
    outcome: { endedBy: 'memory' },
  },
  {
    name: 'shared memory, with the root folder locked',
    source: `import mmap, os, time
try: os.chmod('/', 0)
except OSError: pass
shared = mmap.mmap(-1, 200 << 20)
for _ in range(200): shared.write(bytes(1 << 20))
time.sleep(5)`,
    outcome: { endedBy: 'memory' },
  },
  {
    name: 'memory that forks share counts once',
    source: 'import os, time\nkept = b"x" * (40 << 20)\nos.fork(); os.fork()\ntime.sleep(0.3)',
    outcome: { exitCode: 0 },
  },
  {
    name: 'one disk for all folders',
    source: `import time
for folder in ('.', '/tmp', '/dev/shm'): open(folder + '/big', 'wb').write(bytes(3 << 20))
time.sleep(5)`,
    outcome: { endedBy: 'disk' },
  },
  {
    name: 'empty files',
    source: 'import time\nfor n in range(3000): open(f"/tmp/{n}", "w")\ntime.sleep(5)',
    outcome: { endedBy: 'disk' },
  },
  {
    name: 'rights',
    source: `import ctypes, os
print(os.getuid() != 0, os.statvfs('/usr').f_flag & os.ST_RDONLY, os.listdir('/proc/self/fd'))
print(ctypes.CDLL(None).unshare(0x10000000), ctypes.CDLL(None).memfd_create(b'x', 0))
print([line.split()[1] for line in open('/proc/self/status') if line.startswith(('CapEff', 'NoNewPrivs'))])
print([name for name in os.listdir('/proc') if name.isdigit()], file=open('/dev/stdout', 'w'))`,
    outcome: { stdout: { text: "True 1 ['0', '1', '2', '3']\n-1 -1\n['0000000000000000', '1']\n['1', '2']\n" } },
  },
];

async function open(options = {}) {
  const sandbox = await openSandbox({ choice: 'os', ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

describe.runIf(hasBubblewrap)('bubblewrap', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each(GUARDS)('guard: $name', async ({ source, outcome }) => {
    expect(await python(await open({ limits }), source)).toMatchObject(outcome);
  });

  test.runIf(process.getuid?.() === 0 && existsSync('/usr/bin/python3'))('the guards hold for a user', async (t) => {
    const child = spawnWithSandbox(
      `process.setgroups([]); process.setgid(65534); process.setuid(65534);
      const sandbox = await openSandbox({ choice: 'auto', limits: ${JSON.stringify(limits)} });
      const outcomes = [];
      for (const { source } of sandbox.kind === 'os' ? ${JSON.stringify(GUARDS)} : []) {
        outcomes.push(await run(sandbox, 'python', source));
      }
      console.log(JSON.stringify({ note: sandbox.note, outcomes }));`,
      { PATH: '/usr/bin:/bin', TMPDIR: '/tmp' },
    );
    const { note, outcomes } = await json(child.stdout);
    t.skip(/permi/i.test(note ?? ''), 'this system gives namespaces to root alone');
    expect(outcomes).toMatchObject(GUARDS.map(({ outcome }) => outcome));
  });

  test('of a virtual environment, only the interpreter is seen, and no hidden folder', async () => {
    const project = mkdtempSync(`${tmpdir()}/project-`);
    onTestFinished(() => rmSync(project, { recursive: true }));
    execFileSync('python3', ['-m', 'venv', '--without-pip', project]);
    const packages = `${project}/lib/${readdirSync(`${project}/lib`)[0]}/site-packages`;
    writeFileSync(`${packages}/installed.py`, 'NAME = "installed"');
    mkdirSync(`${project}/lib/data`);
    for (const file of ['.env', 'lib/data/key']) writeFileSync(`${project}/${file}`, 'canary');
    chmodSync(project, 0o700);
    vi.stubEnv('PATH', `${project}/bin:${process.env.PATH}`);
    const sandbox = await open({ hide: [project, `${project}/lib/data`] });
    expect((await python(sandbox, 'import installed; print(installed.NAME)')).stdout.text).toBe('installed\n');
    const source = 'cat "$1/.env" "$1/lib/data/key"; mktemp >&2 && python -c "import installed; print(1)"';
    expect((await bash(sandbox, source, { args: [project] })).stdout.text).toBe('1\n');
  });

  test.runIf(hasPs)('scripts still run after the launcher was killed', async () => {
    const before = descendants(process.pid);
    const sandbox = await open();
    await bash(sandbox, '');
    const launcher = processes().find(
      ({ pid, parent, command }) => parent === process.pid && !before.includes(pid) && command.includes('launcher'),
    );
    process.kill(launcher.pid, 'SIGKILL');
    await expect.poll(() => existsSync(`/proc/${launcher.pid}`)).toBe(false);
    expect((await bash(sandbox, 'echo again')).stdout.text).toBe('again\n');
  });

  test('jobs leave no descriptor open', async () => {
    const count = () => readdirSync('/proc/self/fd').length;
    const before = count();
    const sandbox = await open({ limits });
    for (let n = 0; n < 20; n++) await bash(sandbox, 'mkdir out; echo x >out/x');
    await expect(bash(sandbox, '', { files: { big: 'x'.repeat(9 * MIB) } })).rejects.toThrow(/do not fit/);
    await sandbox.close();
    await expect.poll(count).toBeLessThanOrEqual(before);
  });
});
