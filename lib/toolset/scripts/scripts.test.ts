import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { call, load, script, scriptedChat } from '@/test/scripted-chat';
import { skillFile, writeFiles } from '@/test/workspace-folder';

function chatWith(scripts: Record<string, string>, toolset = '{}', more = {}) {
  const files = Object.entries(scripts).map(([name, text]) => [`a/scripts/${name}`, text]);
  return scriptedChat({
    'agent.yaml': `toolset: ${toolset}`,
    'a/SKILL.md': skillFile('a'),
    ...Object.fromEntries(files),
    ...more,
  });
}

describe('the code executor', () => {
  it('builds argv from an object or a list, and shows it to the author', async () => {
    const chat = chatWith({ 'x.py': 'import sys; print(sys.argv[1:])' });
    const { results, notes } = await chat.turn([
      script('a', 'x.py', { args: { on: true, say: '$(id) *' }, short_options: { n: 3 }, positional_args: ['in.txt'] }),
      script('a', 'x.py', { args: ['-n', '3'] }),
    ]);
    expect(results.map(({ stdout }) => stdout)).toEqual([
      "['--on', 'True', '--say', '$(id) *', '-n', '3', '--', 'in.txt']\n",
      "['-n', '3']\n",
    ]);
    expect(notes[1].script.command).toEqual(['python', 'scripts/x.py', '-n', '3']);
  });

  it('imports a sibling, reads non-ASCII text, and leaves the skill itself alone', async () => {
    const main =
      "import util\nprint(util.WORD, open('references/a.md').read())\nopen('references/a.md', 'w').write('gone')";
    const chat = chatWith({ 'main.py': main, 'util.py': "WORD = 'é'" }, '{}', { 'a/references/a.md': '日本' });
    const { results } = await chat.turn([script('a', 'main.py'), script('a', 'main.py')]);
    expect(results.map(({ stdout }) => stdout)).toEqual(['é 日本\n', 'é 日本\n']);
    expect(readFileSync(`${chat.folder}/a/references/a.md`, 'utf8')).toBe('日本');
  });

  it("hides a successful Python script's warnings from the model only", async () => {
    const chat = chatWith({
      'x.py': "import sys; print('out'); sys.stderr.write('careful')",
      'x.sh': 'echo out; echo careful >&2; exit $1',
    });
    const { results, notes } = await chat.turn([
      [script('a', 'x.py'), script('a', 'x.sh', { args: ['0'] }), script('a', 'x.sh', { args: ['3'] })],
    ]);
    expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([
      ['success', ''],
      ['warning', 'careful\n'],
      ['error', 'careful\nThe script exited with code 3'],
    ]);
    expect(notes[0].script.stderr).toBe('careful');
  });

  it.each([
    ['x.sh', 'echo begun\nsleep 60'],
    ['x.py', "print('begun')\nwhile True: pass"],
  ])('ends %s at the time limit, and keeps what it printed', async (name, text) => {
    const { results } = await chatWith({ [name]: text }, '{script_timeout: 3}').turn([script('a', name)]);
    expect(results[0]).toMatchObject({
      status: 'error',
      stdout: 'begun\n',
      stderr: expect.stringContaining('timed out'),
    });
  });

  it('cuts long output between characters, and says so', async () => {
    const { results, notes } = await chatWith({ 'x.py': "print('日' * 500, end='')" }).turn([script('a', 'x.py')]);
    expect(results[0].stdout).toBe(`${'日'.repeat(333)}\n[cut here: 501 more bytes were printed]`);
    expect(notes[0].script.stdout).toHaveLength(500);
  });

  it('keeps the files that a script made, without telling the model', async () => {
    const chat = chatWith({ 'x.sh': 'printf a,b > out.csv' });
    const { results, notes } = await chat.turn([script('a', 'x.sh')]);
    expect(results[0]).not.toHaveProperty('saved_artifacts');
    expect(notes[0].files).toMatchObject([{ path: 'out.csv', size: 3 }]);
    expect(Buffer.from(chat.blobs.get(notes[0].files[0].hash)).toString()).toBe('a,b');
  });

  it('numbers artifacts in call order, adds nothing to the output, and fills them into a body', async () => {
    const save =
      "import sys, time\ntime.sleep(float(sys.argv[1]))\nopen('log.txt', 'w').write(sys.argv[2])\nprint('ok', end='')";
    const reader = skillFile('b', 'Log: {artifact.log.txt}', 'metadata: {adk_inject_state: true}');
    const chat = chatWith({ 'x.py': save }, '{save_output_artifacts: true}', { 'b/SKILL.md': reader });
    const { results, entries } = await chat.turn([
      [script('a', 'x.py', { args: ['0.3', 'slow'] }), script('a', 'x.py', { args: ['0', 'quick'] })],
      load('b'),
    ]);
    expect(results[0]).toMatchObject({ stdout: 'ok', saved_artifacts: ['log.txt'] });
    expect(entries[2].event.actions).toEqual({ artifactDelta: { 'log.txt': 1 } });
    expect(results[2].instructions).toBe('Log: quick');
  });

  it('names a file that was too large to keep', async () => {
    const chat = chatWith({ 'x.py': "open('huge', 'wb').truncate(129 * 2**20)" }, '{save_output_artifacts: true}');
    const { results, notes } = await chat.turn([script('a', 'x.py')]);
    expect([results[0].skipped_artifacts, notes[0].warnings]).toEqual([
      ['huge'],
      [expect.stringContaining('not kept: huge')],
    ]);
  });

  it('skips artifacts past the limits of size and number', async () => {
    const many = "open('big', 'wb').write(bytes(5 * 2**20 + 1))\nfor n in range(51): open(f'n{n:02}', 'w').write('x')";
    const [result] = (await chatWith({ 'x.py': many }, '{save_output_artifacts: true}').turn([script('a', 'x.py')]))
      .results;
    expect(result.saved_artifacts).toHaveLength(50);
    expect(result.skipped_artifacts).toEqual(['big', 'n50']);
  });
});

describe('the environment executor', () => {
  it("keeps a skill's folder across turns, and runs the edited script", async () => {
    const chat = chatWith(
      { 'x.sh': 'mkdir -p empty; echo 1 >> tally; rm assets/once' },
      '{executor: environment, skills_folder: /work/skills}',
      { 'a/assets/once': 'x' },
    );
    await chat.turn([script('a', 'x.sh')]);
    writeFiles(chat.folder, { 'a/scripts/x.sh': 'pwd; cat tally; test -d empty && echo kept; test -f assets/once' });
    expect((await chat.turn([script('a', 'x.sh')])).results).toEqual([
      { stdout: '/work/skills/a\n1\nkept\n', stderr: '', exit_code: 1, timed_out: false },
    ]);
    expect(chat.system()).toContain('/work/skills');
  });

  it('reports a script that cannot be started', async () => {
    const { codes } = await chatWith({ 'x.sh': 'true' }, '{executor: environment}').turn([
      script('a', 'x.sh', { args: ['a\0b'] }),
    ]);
    expect(codes).toEqual(['EXECUTION_ERROR']);
  });
});

describe('an additional tool with a script', () => {
  const files = (tool: string) => ({
    'agent.yaml': 'additional_tools: [{name: work, script: tool.py}]',
    'a/SKILL.md': skillFile('a', 'Work.', 'metadata: {adk_additional_tools: [work]}'),
    'tool.py': `import json, os, sys\r\nargs = json.load(sys.stdin)\r\n${tool}`,
    '.env': 'SECRET=1',
  });

  it.each([
    ["print(json.dumps({'twice': args['n'] * 2}))", { twice: 4 }],
    [
      `print(json.dumps({'id': 12345678901234567891, 'x': [-2 ** 53 + 1, 1e22, 0.12345678901234568], 's': '" 12345678901234567891'}))`,
      { id: '12345678901234567891', x: [-(2 ** 53) + 1, 1e22, 0.12345678901234568], s: '" 12345678901234567891' },
    ],
    ["print('n is', args['n'])", { result: 'n is 2' }],
    ["print(json.dumps(os.listdir('.')))", { result: ['tool.py'] }],
    ["sys.exit('no good')", { error: 'no good\nThe script exited with code 1', error_code: 'EXECUTION_ERROR' }],
  ])('answers for %s', async (tool, expected) => {
    expect((await scriptedChat(files(tool)).turn([load('a'), call('work', { n: 2 })])).results[1]).toEqual(expected);
  });
});
