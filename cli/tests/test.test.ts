import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { formatTrace } from '@/lib/trace/golden';
import { startMockGemini } from '@/test/mock-gemini';
import { load, scriptedChat } from '@/test/scripted-chat';
import { runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';

async function setUp() {
  const chat = scriptedChat({
    'tides/SKILL.md': skillFile('tides', 'Look it up.'),
    'knots/SKILL.md': skillFile('knots'),
  });
  await chat.turn([load('tides')]);
  const trace = formatTrace(chat.session.entries, {});
  const { folder } = chat;
  writeFiles(folder, { 'tests/a.json': trace, 'tests/b.json': trace });
  const edit = () => writeFiles(folder, { 'tides/SKILL.md': skillFile('tides', 'Look <it> \x1b[2Jup.') });
  return { folder, trace, edit };
}

async function run(args: string[], variables = {}) {
  const ended = await runSkillyard(['test', ...args], { SKILLYARD_HOME: workspaceFolder(), ...variables });
  return { ...ended, closing: [ended.code, ended.stdout.trimEnd().split('\n').at(-1)] };
}

test('the samples pass their goldens, with no note', async () => {
  const { closing, stdout } = await run([SAMPLES]);
  expect(closing).toEqual([0, '7 passed, 0 failed']);
  expect(stdout).not.toContain('Note:');
});

test('a failure is shown as a diff, reported as JSON and JUnit, and mended by --update', async () => {
  const { folder, edit } = await setUp();
  edit();
  const report = path.join(folder, '../junit.xml');
  const { closing, stdout } = await run([folder, '--junit', report]);
  expect(closing).toEqual([1, '0 passed, 2 failed']);
  expect(stdout).toMatch(
    /Step 1 of 2, load_skill tides, field instructions\n.*tides\/SKILL\.md:5\n.*\n +- Look it up\.\n +\+ Look <it> \\x1b/,
  );
  expect(readFileSync(report, 'utf8')).toMatch(/tests="2" failures="2"[\s\S]*\+ Look &#60;it&#62;/);
  expect(JSON.parse((await run([folder, '--json'])).stdout)).toMatchObject({
    failed: 2,
    tests: [{ differences: [{ step: 1 }] }, { status: 'failed' }],
  });
  expect((await run([folder, '--update'])).stdout).toContain('may no longer fit');
  expect((await run([folder])).closing).toEqual([0, '2 passed, 0 failed']);
});

test('shards share the suite, and an _xfail test fails nothing', async () => {
  const { folder, trace } = await setUp();
  writeFiles(folder, { 'tests/c_xfail.json': trace.replace('Look it', 'Make it'), 'tests/d_xfail.json': trace });
  expect((await run([folder, '--shard', '1/2'])).closing).toEqual([0, '1 passed, 0 failed, 1 skipped']);
  expect((await run([folder, '--shard', '2/2'])).closing).toEqual([0, '2 passed, 0 failed']);
  expect((await run([folder, '--shard', '3/2'])).code).toBe(2);
});

test('no test, only partial ones, or a named file that is no trace is exit 2; a damaged test fails', async () => {
  const { folder, trace } = await setUp();
  const alone = workspaceFolder({ 'a.json': trace });
  expect((await run([workspaceFolder()])).code).toBe(2);
  expect((await run([alone])).closing).toEqual([2, '0 passed, 0 failed, 1 skipped']);
  expect((await run([alone, '--workspace', folder])).closing).toEqual([0, '1 passed, 0 failed']);
  writeFiles(folder, { 'tests/cut.json': trace.slice(0, 99), 'tests/data.json': '{}' });
  expect((await run([folder])).closing).toEqual([1, '2 passed, 1 failed']);
  expect(await run([path.join(folder, 'tests/cut.json')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cut short'),
  });
});

test('--live allows extra calls, and wants the recorded ones with or without their arguments', async () => {
  const { folder } = await setUp();
  let skill = 'tides';
  const mock = await startMockGemini(({ contents }) => {
    const calls = [
      { name: 'list_skills', args: {} },
      { name: 'load_skill', args: { skill_name: skill } },
    ];
    const functionCall = calls[(contents.length - 1) / 2];
    return [functionCall ? { functionCall } : { text: 'Done.' }];
  });
  onTestFinished(() => mock.close());
  const live = (...flags: string[]) =>
    run([folder, '--live', ...flags], { GOOGLE_API_KEY: 'key', GOOGLE_GEMINI_BASE_URL: mock.url });
  expect((await run([folder, '--live', '--update'])).stderr).toContain('needs a real model');
  expect((await live()).closing).toEqual([0, '2 passed, 0 failed']);
  skill = 'knots';
  expect((await live()).stdout).toContain('The model did not call load_skill as recorded');
  expect((await live('--ignore-args')).code).toBe(0);
  await live('--update');
  expect(readFileSync(path.join(folder, 'tests/a.json'), 'utf8')).toContain('"skill_name": "knots"');
});

test('--watch replays after a change', async () => {
  const { folder, edit } = await setUp();
  const child = spawn(process.execPath, [path.join(SAMPLES, '../dist/skillyard.js'), 'test', folder, '--watch']);
  onTestFinished(() => void child.kill());
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await expect.poll(() => printed).toContain('Watching');
  edit();
  await expect.poll(() => printed).toContain('0 passed, 2 failed');
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(1);
});

test('a replay that lacks a package says so, and does not advise --update', async () => {
  const folder = workspaceFolder({
    'tides/SKILL.md': skillFile('tides', 'Run `scripts/tides.py`.'),
    'tides/scripts/tides.py': 'print("six")',
  });
  const record = ['run', folder, '--prompt', '/tides now', '--out', `${folder}/tests/a.json`];
  await runSkillyard(record, { SKILLYARD_HOME: workspaceFolder() });
  writeFiles(folder, { 'tides/scripts/tides.py': 'import tide_tables' });
  const { stdout } = await run([folder]);
  expect(stdout).toMatch(/tides needs the Python package tide.tables.*Add --install/);
  expect(stdout).not.toContain('--update');
});
