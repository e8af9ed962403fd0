import { readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { unmetNeeds } from '@/lib/grants/unmet-needs';
import { readWorkspace } from '@/lib/workspace/workspace';
import { execute, grantedChat } from '@/test/granted-chat';
import { startPackageIndex } from '@/test/package-index';
import { hasOsSandbox } from '@/test/sandbox';
import { script } from '@/test/scripted-chat';
import { type Files, skillFile, workspaceFolder } from '@/test/workspace-folder';
import { openSandbox } from '../sandbox/open-sandbox';
import { Packages } from './packages';
import { needsOf } from './skill-needs';
import { ECOSYSTEMS, nameIn } from './specs';

const needsFor = (files: Files) =>
  needsOf(readWorkspace(workspaceFolder({ 'a/SKILL.md': skillFile('a'), ...files })).agent.skills.get('a')).map(
    ({ kind, names }) => [kind, ...names],
  );
const task = { signal: new AbortController().signal, onOutput: () => {} };

async function useIndex() {
  const index = await startPackageIndex(
    { tinytide: 'HIGH = 4', tinywind: 'SPEED = 7', bigwave: '#'.repeat(3 << 20) },
    { 'tiny-knot': 'export default "bowline"' },
  );
  for (const [name, value] of Object.entries(index.variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    index.close();
  });
  return index;
}

describe("what a skill's files show that it needs", () => {
  it('reads PEP 723, requirements.txt and package.json as people save them', () => {
    expect(
      needsFor({
        'a/scripts/x.py': '\uFEFF# /// script\r\n# dependencies = [\r\n#   "rich>=13",  # colour\r\n# ]\r\n# ///\r\n',
        'a/requirements.txt': Buffer.from(
          '\uFEFFnumpy==2.0 \\\r\n  --hash=sha256:0\r\n\r\n# none\r\n-r more.txt\r\n',
          'utf16le',
        ),
        'a/more.txt':
          'pillow[xmp]; python_version > "3.8"\n-r requirements.txt\n--index-url http://other.test\n-e .\nx @ http://other.test/x.whl',
        'a/package.json': JSON.stringify({ dependencies: { '@a/b': '^1', c: 'github:a/c', d: 'file:..', e: '..' } }),
        'a/scripts/package.json': '// Mine.\n{"dependencies": {"f": "1",},}',
        'a/assets/site/package.json': '{"dependencies": {"react": "*"}}',
      }),
    ).toEqual([
      ['python', 'numpy==2.0', 'pillow[xmp]; python_version > "3.8"', 'rich>=13'],
      ['node', '@a/b@^1', 'f@1'],
    ]);
  });

  it('finds the shell, JavaScript, the network and secrets, and nothing in a plain skill', () => {
    expect(
      needsFor({ 'a/SKILL.md': skillFile('a', '```bash\npython scripts/x.py\n```'), 'a/scripts/x.py': 'print(1)' }),
    ).toEqual([]);
    expect(
      needsFor({
        'a/SKILL.md': skillFile('a', '```bash\nunzip in.docx\n```'),
        'a/scripts/x.ts': 'fetch(process.env.SHOP_TOKEN)',
      }),
    ).toEqual([['shell'], ['javascript'], ['network'], ['secret', 'SHOP_TOKEN']]);
  });

  it('never takes an option, a path or an address for a package', () => {
    const piece = fc.constantFrom('a', '-', '.', '/', ':', '@', ' ', '=', ';', '\n', '.whl');
    fc.assert(
      fc.property(fc.constantFrom(...ECOSYSTEMS), fc.string({ unit: piece }), (ecosystem, spec) => {
        if (nameIn(ecosystem, spec)) expect(spec.replace(/^@[^/]+\//, '')).toMatch(/^a[^/:\n]*$/);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe.runIf(hasOsSandbox)('packages', () => {
  const FILES = {
    'agent.yaml': 'environment_tools: true\ntoolset: {javascript: true}',
    'a/SKILL.md': skillFile('a'),
    'a/scripts/x.py': 'import json\nimport tinytide\nimport beside\nprint(tinytide.HIGH, beside.SPEED)',
    'a/scripts/beside.py': 'from tinywind import SPEED\ntry:\n    import optional\nexcept ImportError:\n    pass',
    'a/scripts/x.mjs': "import knot from 'tiny-knot'; console.log(knot)",
  };

  it("are named all at once when an import fails, and installed only on the person's word", async () => {
    const [index, chat] = [await useIndex(), grantedChat(FILES)];
    const { notes } = await chat.turn([[script('a', 'x.py'), script('a', 'x.mjs')]]);
    const needs = notes.flatMap((call) => call.needs);
    expect(needs).toMatchObject([
      { kind: 'python', names: ['tinytide', 'tinywind'] },
      { kind: 'node', names: ['tiny-knot'] },
    ]);
    expect(index.requests).toEqual([]);

    for (const need of needs) await chat.access.install(need, task);
    const { results } = await chat.turn([
      [script('a', 'x.py'), script('a', 'x.mjs')],
      execute('touch "$PYTHONPATH/planted"'),
    ]);
    expect(results).toMatchObject([{ stdout: '4 7\n' }, { stdout: 'bowline\n' }, { status: 'error' }]);
    expect(await unmetNeeds(readWorkspace(chat.folder).agent, chat.access, ['a'], needs)).toEqual([]);
    expect(readdirSync(`${chat.folder}/a`).sort()).toEqual(['SKILL.md', 'scripts']);
  });

  it('are installed unasked with a standing word, and a failure loses nothing', async () => {
    await useIndex();
    let printed = '';
    const chat = grantedChat(
      { ...FILES, 'a/requirements.txt': 'tinytide==1.0' },
      {
        onInstall: (text) => {
          printed += text;
        },
      },
    );
    expect((await chat.turn([script('a', 'x.py')])).results).toMatchObject([{ stdout: '4 7\n' }]);
    expect(printed).toContain('Successfully installed');
    await expect(chat.access.install({ kind: 'python', names: ['absent'] }, task)).rejects.toThrow(
      /Could not install absent.*No matching/,
    );
    await expect(chat.access.install({ kind: 'python', names: ['--pre'] }, task)).rejects.toThrow(
      'not the name of a package',
    );
    expect((await chat.turn([script('a', 'x.py')])).results).toMatchObject([{ stdout: '4 7\n' }]);
  });

  it('are held to a size, and what a killed install left is cleared away', async () => {
    await useIndex();
    const sandbox = await openSandbox({ choice: 'os' });
    onTestFinished(() => sandbox.close());
    const home = workspaceFolder({ 'python-left/site/x.py': '' });
    utimesSync(`${home}/python-left`, 0, 0);
    const packages = new Packages(home, 1 << 20);
    await packages.install('python', ['tinytide'], sandbox, task);
    await expect(packages.install('python', ['bigwave'], sandbox, task)).rejects.toThrow('passed the limit of 1 MiB');
    expect(packages.installed('python', sandbox)).toEqual(['tinytide']);
    expect(readdirSync(home).sort()).toEqual(['installed.json', path.basename(packages.foldersFor(sandbox).python)]);
  });

  it('are found by a command that sets PYTHONPATH, or starts its script with npx, bun or uv', async () => {
    await useIndex();
    const chat = grantedChat(
      {
        ...FILES,
        'a/scripts/b.ts':
          "import knot from 'tiny-knot'; await Bun.write('o/k', knot); console.log(await Bun.file('o/k').text(), import.meta.dir.endsWith('scripts'))",
      },
      { onInstall: () => {} },
    );
    const { results } = await chat.turn([
      execute('uv run --with x skills/a/scripts/x.py'),
      execute("PYTHONPATH=skills/a/scripts python -c 'import beside; print(beside.SPEED)'"),
      execute('npx -y bun skills/a/scripts/b.ts'),
    ]);
    expect(results.map(({ stdout }) => stdout)).toEqual(['4 7\n', '7\n', 'bowline true\n']);
  });

  it('are named when a script catches the failed import, or a command tries to install or fetch them', async () => {
    const { notes } = await grantedChat(FILES).turn([
      execute('echo "Install it with: pip install tinytide tinywind"; exit 1'),
      execute('pip install --index-url http://127.0.0.1:1 tinytide'),
      execute('npx -y tiny-knot@1 --help'),
    ]);
    expect(notes.map(({ needs }) => needs?.map(({ kind, names }) => [kind, ...names]))).toEqual([
      [['python', 'tinytide', 'tinywind']],
      [['python', 'tinytide']],
      [['node', 'tiny-knot']],
    ]);
  });

  it('are not installed by a standing word once a skill has been imported', async () => {
    const [index, chat] = [await useIndex(), grantedChat(FILES, { onInstall: () => {} })];
    chat.access.grants.suspend();
    expect((await chat.turn([script('a', 'x.py')])).results).toMatchObject([{ status: 'error' }]);
    expect(index.requests).toEqual([]);
  });

  it('finds no advice in a line that only starts like some', async () => {
    const { notes } = await grantedChat(FILES).turn([execute(`echo 'pip install ${'a'.repeat(200)}!'; exit 1`)]);
    expect(notes[0].needs).toBeUndefined();
  });

  it('names a missing program, and offers no package for a file that the author forgot', async () => {
    const { notes } = await grantedChat(FILES).turn([
      execute('no-such-tool --help'),
      execute(`python3 -c 'import subprocess; subprocess.run(["other-tool"])'`),
      execute(`python3 -c 'import utils'`),
    ]);
    expect(notes.map(({ needs }) => needs?.map(({ kind, names }) => [kind, ...names]))).toEqual([
      [['program', 'no-such-tool']],
      [['program', 'other-tool']],
      undefined,
    ]);
  });
});
