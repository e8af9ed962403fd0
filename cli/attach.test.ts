import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { skillFile, workspaceFolder } from '@/test/workspace-folder';

const run = (...args: string[]) => runSkillyard(['run', ...args], { SKILLYARD_HOME: workspaceFolder() });

it('attaches a file, saves what is made of it, and replays the trace without the file', async () => {
  const input = workspaceFolder({ 'my notes.txt': 'low water' });
  const folder = workspaceFolder({
    'shout/SKILL.md': skillFile('shout', 'Run `python scripts/shout.py --file <path>`.'),
    'shout/scripts/shout.py':
      "import os, sys\nos.mkdir('a')\nprint(open('a/loud.txt', 'w').write(open(sys.argv[2]).read().upper()))",
  });
  const flags = ['--attach', `${input}/my notes.txt`, '--files', `${input}/out`, '--out', `${folder}/tests/shout.json`];
  expect((await run(folder, '--prompt', 'Shout this.', ...flags)).code).toBe(0);
  expect(readFileSync(`${input}/out/a/loud.txt`, 'utf8')).toBe('LOW WATER');
  expect((await runSkillyard(['test', folder], { SKILLYARD_HOME: workspaceFolder() })).stdout).toContain(
    '1 passed, 0 failed',
  );
});

it("has the simulator give a script the file's text, where it takes a text", async () => {
  const file = `${workspaceFolder({ 'a.txt': 'one two\nthree' })}/a.txt`;
  expect((await run(SAMPLES, '--prompt', 'Count the words in this file', '--attach', file)).stdout).toContain(
    'Words: 3',
  );
});

it('refuses a missing file, a folder, two of one name and too much', async () => {
  const folder = workspaceFolder({ 'a/x': '', 'b/x': '', big: Buffer.alloc(21 * 1024 * 1024) });
  const cases = {
    'There is no file': ['none'],
    'is not a file': ['a'],
    'are named x': ['a/x', 'b/x'],
    '20 MiB': ['big'],
  };
  for (const [problem, files] of Object.entries(cases)) {
    const result = await run(SAMPLES, '--prompt', 'Hi', '--attach', ...files.map((file) => `${folder}/${file}`));
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
});
