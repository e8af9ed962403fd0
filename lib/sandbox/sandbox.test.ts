import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { bash, KINDS, python, stopOnOutput } from '@/test/sandbox';
import { openSandbox } from './open-sandbox';
import type { Sandbox } from './sandbox';

const MIB = 1024 * 1024;
const limits = { memoryBytes: 200 * MIB, scratchBytes: 8 * MIB, processes: 20, outputBytes: 10_000 };
const texts = ({ changes }) =>
  Object.fromEntries([...changes].map(([path, bytes]) => [path, bytes && Buffer.from(bytes).toString()]));

describe.each(KINDS)('%s', (choice) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    vi.stubEnv('CANARY_KEY', 'canary-value');
    sandbox = await openSandbox({ choice, limits });
  });
  afterAll(() => sandbox.close());

  test('a file beside the script wins over a standard module, however long the interpreter has waited', async () => {
    sandbox.warm(['python']);
    await sleep(500);
    const files = { 'scripts/argparse.py': 'OWNER = "the skill"' };
    expect((await python(sandbox, 'import argparse; print(argparse.OWNER)', { files })).stdout.text).toBe(
      'the skill\n',
    );
  });

  test('Python runs as the main program, beside its modules', async () => {
    const source = `import sys, atexit, helper
atexit.register(print, 'bye', end='')
print(__name__, __file__, sys.argv, helper.TEXT, ascii(sys.stdin.read()))
print("""a
b""", end='\\r\\n')
open('unclosed.txt', 'w').write('日本')
sys.exit('no fuel')`;
    const files = { 'scripts/helper.py': '\uFEFFTEXT = "日本"\r\n' };
    const outcome = await python(sandbox, source, { args: ['a b', '', '-c', 'é\n$HOME'], files });
    expect(outcome.stdout.text).toBe(
      "__main__ scripts/x.py ['scripts/x.py', 'a b', '', '-c', 'é\\n$HOME'] 日本 ''\na\nb\r\nbye",
    );
    expect(outcome).toMatchObject({ exitCode: 1, stderr: { text: 'no fuel\n' } });
    expect(outcome.endedBy).toBeUndefined();
    expect(texts(outcome)).toEqual({ 'unclosed.txt': '日本' });
  });

  test.skipIf(choice === 'local')('Python takes a long argument, and knows its own build', async () => {
    const source = 'import sys, sysconfig\nprint(len(sys.argv[1]), "py_version" in sysconfig.get_config_vars())';
    expect((await python(sandbox, source, { args: ['x'.repeat(500_000)] })).stdout.text).toBe('500000 True\n');
  });

  test("a traceback has the script's frames alone", async () => {
    const { stderr, exitCode } = await python(sandbox, 'def f():\n    raise ValueError(input())\nf()', { stdin: 'é' });
    expect(stderr.text.match(/File ".*", line \d/g)).toEqual([
      'File "scripts/x.py", line 3',
      'File "scripts/x.py", line 2',
    ]);
    expect(stderr.text).toMatch(/ValueError: é\n$/);
    expect(exitCode).toBe(1);
  });

  test('bash gets its name, arguments and input, and can call Python', async () => {
    const source = `printf '<%s>' "$0" "$@" "$(cat)"; echo oops >/dev/stderr
echo 日本 | python3 scripts/copy.py; cat copy.txt; scripts/tool; exit 137`;
    const files = {
      'scripts/copy.py': 'open("copy.txt", "w").write(input()); print("é")',
      'scripts/tool': '#!/bin/bash\necho tool',
    };
    expect(
      await bash(sandbox, source, { args: ['a b', '', '*', '$(id)', '-x', 'é'], stdin: 'in é', files }),
    ).toMatchObject({
      stdout: { text: '<scripts/x.sh><a b><><*><$(id)><-x><é><in é>é\n日本tool\n' },
      stderr: { text: 'oops\n' },
      exitCode: 137,
    });
  });

  test.each([
    ['set -e; false && echo no; ! true; echo $?; false; echo no', '1\n', 1],
    ['f() { echo x; echo y >&2; }; v=$(f); echo "[$v]"; f 2>&1 | tr a-z A-Z', '[x]\nX\nY\n', 0],
    ['if true; then echo é; exit 4; fi; echo no', 'é\n', 4],
    ['read a; read b; echo "$b$a"; true | false; echo $?', 'twoone\n1\n', 0],
    ['set -e; bye() { echo "$? $v"; }; trap bye EXIT INT; v=late; echo a; (exit 3); echo no', 'a\n3 late\n', 3],
    ['trap "echo no" EXIT; trap - EXIT; trap "exit 5" 0', '', 5],
    ['set -u; f() { echo "$BASH_SOURCE"; }; f; dirname "$BASH_SOURCE"; yes | head -1', 'scripts/x.sh\nscripts\ny\n', 0],
    ['echo a; exec >log; echo b', 'a\n', 0],
    [
      'cat <<END\n  a $((1 + 1))\nEND\nshift; echo $# "$1"; eval "echo e"; echo $(bash -c "echo n")',
      '  a 2\n1 q\ne\nn\n',
      0,
    ],
  ])('bash: %s', async (source, text, exitCode) => {
    const outcome = await bash(sandbox, source, { stdin: 'one\ntwo\n', args: ['p', 'q'] });
    expect(outcome).toMatchObject({ stdout: { text }, exitCode });
  });

  test.each([
    [
      python,
      `import os
for path, text in [('same', 'same'), ('edit', 'tide'), ('a.pyc', 'x')]: open(path, 'w').write(text)
os.remove('gone'); os.rmdir('vacant'); os.mkdir('empty'); os.makedirs('out/deep'); os.mkdir('__pycache__')
open('out/deep/new', 'w').write('new'); os.symlink('same', 'link'); os.symlink('/', 'root')
raise SystemExit(3)`,
    ],
    [
      bash,
      `printf same >same; printf tide >edit; echo x >a.pyc; rm gone; rmdir vacant; mkdir -p empty out/deep __pycache__
printf new >out/deep/new; ln -s same link; ln -s / root; exit 3`,
    ],
  ])('only real changes are reported, after a failure too (%#)', async (run, source) => {
    const files = { same: 'same', edit: 'edit', gone: 'gone', 'vacant/': '', 'kept/': '' };
    const outcome = await run(sandbox, source, { files });
    expect(outcome.exitCode).toBe(3);
    expect(texts(outcome)).toEqual({ edit: 'tide', gone: null, 'vacant/': null, 'empty/': '', 'out/deep/new': 'new' });
  });

  test.each([
    [python, 'open("half", "w").write("half"); print("started")\nwhile True: pass'],
    [bash, 'printf half >half; echo started; sleep 30'],
  ])('a timeout keeps the output and the files (%#)', async (run, source) => {
    const outcome = await run(sandbox, source, { timeoutMs: choice === 'wasm' ? 4000 : 1000 });
    expect(outcome).toMatchObject({
      endedBy: 'time',
      exitCode: -9,
      stdout: { text: 'started\n' },
      stderr: { text: '' },
    });
    expect(texts(outcome)).toEqual({ half: 'half' });
  });

  test('output is live, and Stop ends a script', async () => {
    const outcome = await python(sandbox, 'print("up", end="")\nwhile True: pass', stopOnOutput());
    expect(outcome).toMatchObject({ endedBy: 'stop', stdout: { text: 'up' } });
    const busy = await bash(sandbox, 'while :; do :; done', { signal: AbortSignal.timeout(300) });
    expect(busy.endedBy).toBe('stop');
    expect((await bash(sandbox, 'echo ran', { signal: AbortSignal.abort() })).stdout.text).toBe('');
  });

  test('output is cut between characters, and only the kept part is streamed', async () => {
    let streamed = '';
    const source = 'import os\nfor byte in "日".encode(): os.write(1, bytes([byte]))\nprint("本" * 9999, end="")';
    const { stdout } = await python(sandbox, source, { onOutput: (_, text) => (streamed += text) });
    expect(stdout).toEqual({ text: `日${'本'.repeat(3332)}`, droppedBytes: 20_000 });
    expect(streamed).toBe(stdout.text);
  });

  test('endless output is ended', async () => {
    const outcome = await python(sandbox, 'import os\nwhile True: os.write(2, bytes(1 << 20))');
    expect(outcome.endedBy).toBe('output');
    expect(outcome.stderr.text).toHaveLength(10_000);
  });

  test('memory is capped', async () => {
    const source = 'import time\nkept = [b"x" * (10 << 20) for _ in range(45)]\ntime.sleep(2)';
    expect((await python(sandbox, source)).endedBy).toBe('memory');
  });

  test.each([
    [
      python,
      'import os, time\nfor n in range(20): open(f"{os.environ[\'TMPDIR\']}/{n}", "wb").write(bytes(1 << 20))\ntime.sleep(2)',
    ],
    [bash, 'set -e; seq 60000 >a; cat a a a >b; for n in {1..20}; do cat b >"$TMPDIR/$n"; done; sleep 2'],
  ])('scratch space is capped (%#)', async (run, source) => {
    expect((await run(sandbox, source)).endedBy).toBe('disk');
  });

  test("nothing comes from the server's environment, or from the job before", async () => {
    await python(sandbox, 'import os\nopen(os.environ["TMPDIR"] + "/left", "w"); open("left", "w")');
    const source =
      'import os\nprint(os.listdir(os.environ["HOME"]), os.listdir("."), "canary-value" in str(os.environ))';
    expect((await python(sandbox, source)).stdout.text).toBe("[] ['scripts'] False\n");
    expect((await bash(sandbox, 'env')).stdout.text).not.toContain('canary-value');
  });

  test('a job that cannot be started is refused', async () => {
    await expect(bash(sandbox, '', { args: ['a\0b'] })).rejects.toThrow(/NUL/);
    await expect(bash(sandbox, '', { files: { '../out': '' } })).rejects.toThrow(/not a path inside/);
    await expect(bash(sandbox, '', { args: ['x'.repeat(200_000)] })).rejects.toThrow(/128 KiB/);
    await expect(bash(sandbox, '', { files: { a: '', 'a/b': '' } })).rejects.toThrow(/both a file and a folder/);
    await expect(bash(sandbox, '', { workdir: '/a/../b' })).rejects.toThrow(/plain absolute/);
  });

  describe.skipIf(choice === 'local')('confined', () => {
    test("the host's files and ports are out of reach", async ({ onTestFinished }) => {
      const folder = mkdtempSync(`${tmpdir()}/canary-`);
      const file = `${folder}/secret`;
      writeFileSync(file, 'canary-value', { mode: 0o666 });
      let connections = 0;
      const server = createServer((socket) => socket.destroy() && connections++).listen(0, '127.0.0.1');
      onTestFinished(() => {
        server.close();
        rmSync(folder, { recursive: true });
      });
      await once(server, 'listening');
      const args = [file, String(server.address().port)];
      const source = `import socket, sys
_, file, port = sys.argv
for attempt in (lambda: open(file).read(), lambda: open(file, 'w'), lambda: socket.create_connection(('127.0.0.1', int(port)))):
    try: print(attempt())
    except OSError: print('blocked')`;
      expect((await python(sandbox, source, { args })).stdout.text).toBe('blocked\n'.repeat(3));
      const shell = await bash(sandbox, 'cat "$1"; echo x >"$1"; curl -s "http://127.0.0.1:$2"; echo done', { args });
      expect(shell.stdout.text).toBe('done\n');
      expect([readFileSync(file, 'utf8'), connections]).toEqual(['canary-value', 0]);
    });

    test.skipIf(choice === 'os' && process.platform !== 'linux')('the working folder lies where asked', async () => {
      const workdir = '/home/user/skills/my skill';
      expect((await python(sandbox, 'import os; print(os.getcwd())', { workdir })).stdout.text).toBe(`${workdir}\n`);
      expect((await bash(sandbox, 'pwd', { workdir })).stdout.text).toBe(`${workdir}\n`);
      for (const taken of ['/usr/x', '/dev/fd/x', '/proc/x', '/tmp']) {
        await expect(bash(sandbox, '', { workdir: taken })).rejects.toThrow(/cannot work in/);
      }
    });
  });
});
