import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { load, readRequest, triggerSet } from '../eval-model';
import { servedWorkspace, WORKSPACE } from '../rest-client';
import { skillFile, workspaceFolder, writeFiles } from '../workspace-folder';

const SUITE = `${WORKSPACE}/evals/skills/a`;
const BATCHES = `${WORKSPACE}/evals/batches`;
const skill = { 'a/SKILL.md': skillFile('a') };
const add = { prompts: { add: [{ query: 'New', should_trigger: false }] } };
const start = { kind: 'triggers', skills: ['a'], models: ['gemini-flash-latest'], runs: 1 };

it('saves a trigger set under its own name, with its byte-order mark and line ends', async () => {
  const asWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const { ask, folder } = await servedWorkspace({ ...skill, 'a/eval_queries.json': asWindows(triggerSet(['Old'])) });
  await ask('PATCH', SUITE, add);
  expect(readFileSync(`${folder}/a/eval_queries.json`, 'utf8')).toBe(asWindows(triggerSet(['Old'], ['New'])));
});

it('leaves a file that it cannot read as it is, and says why', async () => {
  const { ask, get, folder } = await servedWorkspace({ ...skill, 'a/evals/eval_set.json': '[{"query": ' });
  expect((await get(SUITE)).triggerSet.problem).toContain('a/evals/eval_set.json is cut short');
  expect((await ask('PATCH', SUITE, add)).status).toBe(400);
  expect((await ask('POST', BATCHES, start)).body.detail).toContain('is cut short');
  expect(readFileSync(`${folder}/a/evals/eval_set.json`, 'utf8')).toBe('[{"query": ');
});

it('writes nothing through a link that leaves the workspace', async () => {
  const [{ ask, folder }, outside] = [await servedWorkspace(skill), workspaceFolder()];
  symlinkSync(outside, `${folder}/a/evals`);
  expect((await ask('PATCH', SUITE, add)).status).toBeGreaterThanOrEqual(400);
  expect(existsSync(`${outside}/eval_set.json`)).toBe(false);
});

it('keeps the tests of a skill in agent.yaml beside it, and replaces no description unseen', async () => {
  const { ask, folder } = await servedWorkspace({
    'agent.yaml': 'skills:\n  - name: a\n    description: Old.\n    instructions: Do.\n',
  });
  expect((await ask('PATCH', SUITE, add)).body.triggerSet).toEqual({
    file: 'evals/a/eval_set.json',
    queries: add.prompts.add,
  });
  expect((await ask('PATCH', SUITE, { description: 'New.', was: 'Older.' })).status).toBe(409);
  await ask('PATCH', SUITE, { description: 'New.', was: 'Old.' });
  expect(readFileSync(`${folder}/agent.yaml`, 'utf8')).toContain('description: New.\n');
});

it('says why a skill that is switched off cannot be tested, and lets the simulator draft nothing', async () => {
  const { ask } = await servedWorkspace({ ...skill, 'a/evals/eval_set.json': triggerSet(['Hi']) }, undefined, [
    '--model',
    'simulator',
  ]);
  expect((await ask('POST', `${SUITE}/drafts`)).body.detail).toContain('The simulator cannot draft');
  await ask('PATCH', WORKSPACE, { disabledSkills: ['a'] });
  expect((await ask('POST', BATCHES, start)).body.detail).toContain('switched off');
});

it('runs one batch at a time, and resumes none across an edit of the skill', async () => {
  const { ask, get, post, gemini, folder } = await servedWorkspace(
    { ...skill, 'a/evals/eval_set.json': triggerSet(['Hi']) },
    (_, { path }) => (path.includes('/stuck:') ? () => {} : load('a')),
  );
  const [stuck, second, third] = await post(BATCHES, { ...start, models: ['stuck', 'second', 'third'] });
  const statuses = async () => (await get(BATCHES)).batches.map(({ status }) => status).reverse();
  await post(`${BATCHES}/cancel`, { ids: [second] });
  await expect.poll(() => gemini.requests.length).toBe(1);
  expect((await get(BATCHES)).queued).toEqual([third]);
  await post(`${BATCHES}/cancel`, { ids: [stuck] });
  await expect.poll(statuses).toEqual(['stopped', 'stopped', 'finished']);

  writeFiles(folder, { 'a/SKILL.md': skillFile('a', 'Edited.') });
  await expect.poll(async () => (await get(SUITE)).earlierVersions).toHaveLength(1);
  expect(await ask('POST', `${BATCHES}/${second}/resume`)).toMatchObject({ status: 409 });
});

it('sends no secret to the judge or the drafter, and no file of keys to anyone', async () => {
  const secret = 'shop-secret-0123';
  const evals = (file: string) =>
    JSON.stringify({ evals: [{ id: 1, prompt: 'Go', files: [file], expectations: ['Fine'] }] });
  const { ask, post, gemini, folder } = await servedWorkspace({
    'a/SKILL.md': skillFile('a', `The key is ${secret}.`),
    'a/.env': 'OTHER=1',
    'a/evals/in.txt': secret,
    'a/evals/evals.json': evals('evals/in.txt'),
  });
  await ask('PATCH', `${WORKSPACE}/access`, { kind: 'secret', name: 'KEY', value: secret });
  await post(`${SUITE}/drafts`);
  await post(BATCHES, { ...start, kind: 'graded' });
  const promptFor = (role: string) => gemini.requests.map(readRequest).find((asked) => asked.role === role)?.prompt;
  for (const role of ['draft', 'judge']) await expect.poll(() => promptFor(role)).toContain('[secret:KEY]');
  expect(JSON.stringify(gemini.requests)).not.toContain(secret);

  writeFiles(folder, { 'a/evals/evals.json': evals('.env') });
  await expect.poll(async () => (await post(BATCHES, { ...start, kind: 'graded' })).detail).toContain('may hold keys');
});
