import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { skillFile, workspaceFolder } from '@/test/workspace-folder';

const RUN = ['run', SAMPLES, '--prompt', 'Hi'];
const WEATHER = `${SAMPLES}/weather-skill`;

const skillyard = (...args: string[]) => runSkillyard(args, { SKILLYARD_HOME: workspaceFolder() });

test.each([
  [['run', 'no-such-folder', '--prompt', 'Hi'], 'There is no folder no-such-folder'],
  [['run', SAMPLES], '--prompt is missing'],
  [['run', SAMPLES, '--promt', 'Hi'], 'Did you mean --prompt?'],
  [['run', '--prompt', 'Hi', SAMPLES], 'Usage: skillyard run <folder> --prompt'],
  [['valdate', SAMPLES, '--json'], 'There is no folder valdate, and it is not a command'],
  [[...RUN, '--max-model-calls', 'ten'], 'whole number'],
  [[...RUN, '--model', 'gemini-x'], 'GOOGLE_API_KEY'],
  [[...RUN, '--model', 'gpt-4o'], '"gpt-4o" has no provider'],
  [['eval', WEATHER, '--compare', 'simulater'], '"simulater" has no provider'],
  [[...RUN, '--out', SAMPLES], 'is a folder'],
  [[...RUN, '--files', `${SAMPLES}/agent.yaml/out`], 'agent.yaml is a file'],
])('exits with 2 before any work: %j', async (args, cause) => {
  expect(await skillyard(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test.each([
  [[...RUN, '--out']],
  [['test', `${SAMPLES}/tests/wind-speed.json`, '--junit']],
  [['eval', SAMPLES, '--skill', 'support-hours-skill', '--runs', '1', '--junit']],
  [['export', WEATHER, '--out']],
])('replaces its own earlier file, and no other: %j', async (args) => {
  const folder = workspaceFolder({ 'notes.md': 'Mine' });
  expect(await skillyard(...args, `${folder}/notes.md`)).toMatchObject({ code: 2, stdout: '' });
  expect(readFileSync(`${folder}/notes.md`, 'utf8')).toBe('Mine');
  for (const _ of ['new', 'again']) expect((await skillyard(...args, `${folder}/made`)).code).toBe(0);
});

test('export leaves a link in its place', async () => {
  const folder = workspaceFolder({ empty: '' });
  symlinkSync('empty', `${folder}/link`);
  expect((await skillyard('export', WEATHER, '--out', `${folder}/link`)).code).toBe(2);
  expect(readlinkSync(`${folder}/link`)).toBe('empty');
});

test('a reader that leaves early changes neither the work nor the exit status', async () => {
  const home = workspaceFolder();
  const args = ['test', `${SAMPLES}/tests/wind-speed.json`, '--junit', `${home}/report.xml`];
  for (const each of [args, ['validate', SAMPLES]]) {
    const child = spawn(process.execPath, [COMMAND, ...each], { env: { ...process.env, SKILLYARD_HOME: home } });
    child.stdout.destroy();
    expect((await once(child, 'exit'))[0]).toBe(0);
  }
  expect(existsSync(`${home}/report.xml`)).toBe(true);
});

test.runIf(existsSync('/dev/full'))('output that cannot be written is an error', async () => {
  const child = spawn(process.execPath, [COMMAND, 'validate', SAMPLES], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'ignore'],
  });
  expect((await once(child, 'exit'))[0]).toBe(2);
});

test('a dry run prints JSON if asked, and makes no folder', async () => {
  const out = `${workspaceFolder()}/results`;
  const { stdout } = await skillyard('eval', WEATHER, '--dry-run', '--json', '--out', out);
  expect([JSON.parse(stdout), existsSync(out)]).toEqual([{ runs: 18, calls: 54 }, false]);
});

test('validate tells of a mistake in agent.yaml', async () => {
  const folder = workspaceFolder({ 'a/SKILL.md': skillFile('a'), 'agent.yaml': 'name: a\ninstructions: Be brief.' });
  expect((await skillyard('validate', folder)).stderr).toContain('agent.yaml, line 2: instructions is not a known key');
});
