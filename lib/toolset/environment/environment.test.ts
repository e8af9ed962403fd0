import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { attachedPart } from '@/lib/agent/attachment';
import { runTurn } from '@/lib/agent/run-turn';
import { replay } from '@/lib/evals/goldens/replay';
import { stageOf } from '@/lib/evals/goldens/stage';
import { recordedModel } from '@/lib/models/recorded';
import { formatTrace } from '@/lib/trace/golden';
import { skillUses } from '@/lib/trace/history';
import { readTrace } from '@/lib/trace/read-trace';
import { stepsIn } from '@/lib/trace/steps';
import { readWorkspace } from '@/lib/workspace/workspace';
import { execute } from '@/test/granted-chat';
import { hasOsSandbox } from '@/test/sandbox';
import { call, host, script, scriptedChat } from '@/test/scripted-chat';
import { skillFile, writeFiles } from '@/test/workspace-folder';

const FILES = {
  'agent.yaml': 'environment_tools: true',
  'sums/SKILL.md': skillFile('sums'),
  'sums/forms.md': 'one\ntwo\nthree\n',
  'sums/.env': 'KEY=private',
  'sums/scripts/total.py': "import sys\nopen('total.txt', 'w').write(str(sum(map(int, open(sys.argv[1])))))",
};
const signal = new AbortController().signal;
const readFile = (path: string, more = {}) => call('ReadFile', { path, ...more });
const writeFile = (path: string, content: string) => call('WriteFile', { path, content });
const editFile = (path: string, old_string: string, new_string: string) =>
  call('EditFile', { path, old_string, new_string });

async function attach(chat: ReturnType<typeof scriptedChat>, name: string, bytes: Uint8Array) {
  const model = recordedModel([
    { id: '', invocationId: '', author: 'a', content: { role: 'model', parts: [{ text: 'Got it.' }] } },
  ]);
  const { agent } = readWorkspace(chat.folder);
  await runTurn(
    { parts: [{ text: 'Here.' }, attachedPart(name, bytes)] },
    { ...chat, agent, model, host, signal, maxModelCalls: 1 },
  );
}

describe('the shell and file tools', () => {
  it('are off by default, and take neither the prefix nor the filter', async () => {
    const plain = scriptedChat({ ...FILES, 'agent.yaml': '' });
    await plain.turn([]);
    expect(plain.offered()).not.toContain('Execute');
    const chat = scriptedChat({
      ...FILES,
      'agent.yaml': 'environment_tools: true\ntoolset: {tool_name_prefix: p, tool_filter: [load_skill]}',
    });
    await chat.turn([]);
    expect(chat.offered()).toEqual(['p_load_skill', 'Execute', 'ReadFile', 'EditFile', 'WriteFile']);
  });

  it('give results with the fields that ADK gives', async () => {
    const { results } = await scriptedChat(FILES).turn([
      [execute('echo out; echo err >&2; exit 3'), execute('true'), call('Execute')],
      readFile('skills/sums/forms.md'),
      readFile('/workspace/skills/sums/forms.md', { start_line: 2, end_line: 2 }),
      readFile('skills/sums/forms.md', { start_line: 9 }),
      [readFile('nowhere'), readFile('skills'), readFile('../etc/passwd'), readFile('skills/sums/.env')],
    ]);
    const failure = { status: 'error', error: expect.any(String) };
    expect(results).toEqual([
      { status: 'error', stdout: 'out\n', stderr: 'err\n', exit_code: 3 },
      { status: 'ok' },
      failure,
      { status: 'ok', content: '     1\tone\n     2\ttwo\n     3\tthree\n' },
      { status: 'ok', content: '     2\ttwo\n', total_lines: 3 },
      { ...failure, total_lines: 3 },
      ...Array(4).fill(failure),
    ]);
  });

  it('edit one place only, whatever the line ends', async () => {
    const { results } = await scriptedChat(FILES).turn([
      [writeFile('a/b.txt', 'é.\r\nx\r\nx\r\n'), editFile('a/b.txt', 'x', 'y'), editFile('a/b.txt', 'é.\nx', '$&')],
      [execute('cat a/b.txt'), writeFile('a/b.txt/c', '')],
    ]);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'error', 'ok', 'ok', 'error']);
    expect(results[3].stdout).toBe('$&\r\nx\r\n');
  });

  it("keep one folder for the chat, share it with a skill's scripts, and leave the author's files alone", async () => {
    const chat = scriptedChat(FILES);
    await chat.turn([
      writeFile('n.txt', '1\n2\n'),
      execute('echo new > skills/sums/forms.md; rm skills/sums/SKILL.md'),
    ]);
    const { results } = await chat.turn([
      script('sums', 'total.py', { args: ['n.txt'] }),
      execute('cat total.txt skills/sums/*.md; ls -A'),
    ]);
    expect(results[1].stdout).toBe('3new\nn.txt\nskills\ntotal.txt\n');
    expect(readFileSync(`${chat.folder}/sums/forms.md`, 'utf8')).toBe(FILES['sums/forms.md']);
    expect(readdirSync(chat.folder).sort()).toEqual(['agent.yaml', 'sums']);
  });

  it('never collect what a link points to', async () => {
    const { notes, results } = await scriptedChat(FILES).turn([
      execute('ln -s /etc/passwd stolen; ln -s /usr all'),
      readFile('stolen'),
    ]);
    expect(notes[0].files).toBeUndefined();
    expect(results[1].status).toBe('error');
  });

  it('report a timeout with the output so far', async () => {
    const chat = scriptedChat({ ...FILES, 'agent.yaml': 'environment_tools: true\ntoolset: {script_timeout: 2}' });
    const { results } = await chat.turn([execute('echo started; sleep 20')]);
    expect(results).toEqual([
      { status: 'error', stdout: 'started\n', exit_code: -15, error: expect.stringContaining('timed out') },
    ]);
  });

  it('credit what is read and run to its skill', async () => {
    const { entries } = await scriptedChat(FILES).turn([
      readFile('skills/sums/forms.md'),
      execute('cd skills/sums && echo 1 > n && python3 -u "scripts/total.py" n'),
    ]);
    expect([...(skillUses(stepsIn(entries)).get('sums')?.files ?? [])]).toEqual([
      ['forms.md', 'read'],
      ['scripts/total.py', 'ran'],
    ]);
  });
});

describe('attachments', () => {
  it('reach a script under their name, and the model with a caption, cut if they are long', async () => {
    const chat = scriptedChat({ ...FILES, 'agent.yaml': '' });
    await attach(chat, '../up/n.csv', Buffer.from('1\n'.repeat(50_000)));
    const { notes } = await chat.turn([script('sums', 'total.py', { args: ['n.csv'] })]);
    expect(notes[0].files?.map(({ path, hash }) => [path, new TextDecoder().decode(chat.blobs.get(hash))])).toEqual([
      ['total.txt', '50000'],
    ]);
    const sent = chat.requests[0].messages[0].parts[1].text ?? '';
    expect(sent).toMatch(/^\[Attached file "n.csv", 100000 bytes/);
    expect(sent.length).toBeLessThan(31_000);
  });

  it('replay from the trace alone, and a change to the script shows', async () => {
    const chat = scriptedChat(FILES);
    await attach(chat, 'n.csv', Buffer.from('4\n5\n'));
    await chat.turn([execute('python3 skills/sums/scripts/total.py n.csv && cat total.txt')]);
    const [recording] = readTrace(formatTrace(chat.session.entries, {}));
    const status = async () =>
      (await replay(recording, stageOf(readWorkspace(chat.folder)), { host, signal })).result.status;
    expect(await status()).toBe('passed');
    writeFiles(chat.folder, { 'sums/scripts/total.py': FILES['sums/scripts/total.py'].replace('sum(', 'max(') });
    expect(await status()).toBe('failed');
  });
});

describe.runIf(hasOsSandbox)('JavaScript and TypeScript', () => {
  const SCRIPTS = {
    'js/SKILL.md': skillFile('js'),
    'js/scripts/a.js': "import { basename } from 'node:path'; console.log(basename(process.argv[1]), process.argv[2])",
    'js/scripts/b.mjs': "console.log(await Promise.resolve('b'))",
    'js/scripts/c.cjs': "if (require.main === module) console.log('c')",
    'js/scripts/d.ts': `#!/usr/bin/env bun
import { Size, type Box } from './lib';
import { twice } from './lib/twice.js';
import data from './data.json';
const box: Box = { size: twice(Size.Large) };
if (import.meta.main && require.main === module) console.log(box.size, data.unit, __dirname.endsWith('/scripts'));`,
    'js/scripts/data.json': '{"unit": "m"}',
    'js/scripts/lib/index.ts': 'export enum Size { Small, Large }\nexport interface Box { size: number }',
    'js/scripts/lib/twice.ts': 'export const twice = (n: number): number => n * 2;',
  };

  it('are refused by default, with a note of what would run them', async () => {
    const { codes, notes } = await scriptedChat(SCRIPTS).turn([script('js', 'a.js')]);
    expect(codes).toEqual(['UNSUPPORTED_SCRIPT_TYPE']);
    expect(notes[0].needs).toMatchObject([{ kind: 'javascript', skill: 'js' }]);
  });

  it('run once they are turned on', async () => {
    const chat = scriptedChat({ ...SCRIPTS, 'agent.yaml': 'toolset: {javascript: true}' });
    const { results } = await chat.turn([
      ['a.js', 'b.mjs', 'c.cjs', 'd.ts'].map((file) => script('js', file, { args: ['--x'] })),
    ]);
    expect(results.map(({ stdout, stderr }) => `${stdout}${stderr}`)).toEqual([
      'a.js --x\n',
      'b\n',
      'c\n',
      '2 m true\n',
    ]);
  });
});
