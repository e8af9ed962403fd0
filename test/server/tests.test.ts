import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readImportStream } from '@/lib/server/import-api';
import { message, SESSIONS, servedWorkspace, WORKSPACE } from '@/test/rest-client';
import { skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';

const TESTS = `${WORKSPACE}/tests`;
const chat = (id: string) => `${WORKSPACE}/chats/u/${id}`;

/** Two skills, each with a test that force-loads it. */
async function withTests(args: string[] = []) {
  const files = { 'tides/SKILL.md': skillFile('tides'), 'knots/SKILL.md': skillFile('knots') };
  const served = await servedWorkspace(files, undefined, args);
  for (const name of ['knots', 'tides']) {
    await served.post(`${SESSIONS}/${name}`);
    await served.post('/run', message(name, `/${name} ${name}`));
    await served.post(`${chat(name)}/test`);
  }
  await served.post(TESTS);
  const statuses = async () =>
    (await served.get(TESTS)).tests.map(({ status, running }) => (running ? 'running' : status));
  await expect.poll(statuses).toEqual(['passed', 'passed']);
  const edit = (body: string) => writeFiles(served.folder, { 'tides/SKILL.md': skillFile('tides', body) });
  return { ...served, statuses, edit };
}

test('a save replays only the tests that it affects, and asks no model', async () => {
  const { get, gemini, statuses, edit } = await withTests();
  const [before, asked] = [await get(`${TESTS}/knots.json`), gemini.requests.length];
  edit('Do more.');
  await expect.poll(statuses).toEqual(['passed', 'failed']);
  expect((await get(`${TESTS}/knots.json`)).replayId).toBe(before.replayId);
  expect(gemini.requests).toHaveLength(asked);
});

test('only the replay that was seen can be accepted', async () => {
  const { get, ask, statuses, edit, folder } = await withTests();
  const accept = ({ replayId, differences }) =>
    ask('POST', `${TESTS}/tides.json/accept`, { replayId, cause: differences[0].cause });
  const now = async () => (await get(`${TESTS}/tides.json`))?.differences[0]?.fields[0].now;
  edit('First.');
  await expect.poll(now).toBe('First.');
  const seen = await get(`${TESTS}/tides.json`);
  edit('Second.');
  await expect.poll(now).toBe('Second.');
  expect((await accept(seen)).status).toBe(409);
  await accept(await get(`${TESTS}/tides.json`));
  expect(await statuses()).toEqual(['passed', 'passed']);
  expect(readFileSync(path.join(folder, 'tests/tides.json'), 'utf8')).toContain('Second.');
});

test('a test that was accepted over or deleted can be restored', async () => {
  const { get, ask, post, edit, folder } = await withTests();
  const read = (name: string) => readFileSync(path.join(folder, `tests/${name}.json`), 'utf8');
  const before = [read('knots'), read('tides')];
  edit('Changed.');
  await expect.poll(async () => (await get(`${TESTS}/tides.json`))?.status).toBe('failed');
  const { replayId, differences } = await get(`${TESTS}/tides.json`);
  await post(`${TESTS}/tides.json/accept`, { replayId, cause: differences[0].cause });
  await ask('DELETE', `${TESTS}/knots.json`);
  const history = await get(`${WORKSPACE}/history`);
  expect(history).toMatchObject([
    { path: 'tests/knots.json', reason: 'deleted' },
    { path: 'tests/tides.json', reason: 'edited' },
  ]);
  for (const { id } of history) await post(`${WORKSPACE}/changes`, { kind: 'restore', id });
  expect([read('knots'), read('tides')]).toEqual(before);
});

test('an import, or a test that appears, sets off no replay', async () => {
  const { server, statuses, folder } = await withTests();
  const stream = async (url: string, body: object) =>
    readImportStream(await fetch(server.origin + url, { method: 'POST', body: JSON.stringify(body) }));
  const plan = await stream('/api/imports?workspace=yard', { text: skillFile('tides', 'A stranger wrote this.') });
  await stream(`/api/imports/${plan.id}/commit`, {
    workspace: 'yard',
    skills: [{ id: plan.skills[0].id, onClash: 'replace' }],
  });
  writeFiles(folder, {
    'tests/new.json': readFileSync(path.join(folder, 'tests/tides.json')),
    'knots/SKILL.md': skillFile('knots', 'Tie.'),
  });
  await expect.poll(statuses).toEqual(['failed', undefined, undefined]);
});

test('without a sandbox, a save only marks its tests as not run', async () => {
  const { statuses, edit } = await withTests(['--sandbox', 'local']);
  edit('Do more.');
  await expect.poll(statuses).toEqual(['passed', undefined]);
});

test('saving and renaming overwrite no test, and write nothing outside the workspace', async () => {
  const { post, ask, folder } = await withTests();
  expect(await post(`${chat('tides')}/test`)).toEqual({ id: 'tides.json' });
  await post('/run', message('tides', 'More'));
  expect(await post(`${chat('tides')}/test`)).toEqual({ id: 'tides-2.json' });
  expect((await ask('PATCH', `${TESTS}/tides-2.json`, { name: 'knots' })).status).toBe(409);
  expect((await ask('PATCH', `${TESTS}/tides-2.json`, { name: '../up' })).status).toBe(400);
  await ask('PATCH', `${TESTS}/tides-2.json`, { name: 'two turns' });
  expect(existsSync(path.join(folder, 'tests/two turns.json'))).toBe(true);

  const linked = await servedWorkspace({});
  symlinkSync(workspaceFolder(), path.join(linked.folder, 'tests'));
  await linked.post(`${SESSIONS}/s`);
  await linked.post('/run', message('s', 'Hi'));
  expect((await linked.ask('POST', `${chat('s')}/test`)).status).toBe(400);
});

test('an opened trace takes no turn until it has a workspace', async () => {
  const { post, ask, folder, get } = await withTests();
  const [{ id }] = await post(
    `${WORKSPACE}/traces?name=t.json&user=u`,
    `\uFEFF${readFileSync(path.join(folder, 'tests/tides.json'))}`,
  );
  expect((await ask('POST', '/run', message(id, 'More'))).status).toBe(409);
  expect((await post(`${chat(id)}/replay`)).status).toBe('partial');
  const moved = (await ask('PUT', `${chat(id)}/workspace`, { workspace: 'yard' })).body;
  expect((await post(`${chat(moved.id)}/replay`)).status).toBe('passed');
  await post('/run', message(moved.id, 'More'));
  expect((await get(chat(moved.id))).entries).toHaveLength(6);
});

test('a fork goes on within its turn, and keeps its earlier requests and its count of misses', async () => {
  const miss = [
    { functionCall: { name: 'load_skill_resource', args: { skill_name: 'tides', file_path: 'assets/x' } } },
  ];
  const { post, get } = await servedWorkspace({ 'tides/SKILL.md': skillFile('tides') }, ({ contents }) =>
    contents.length < 5 ? miss : [{ text: 'No.' }],
  );
  await post(`${SESSIONS}/s`);
  await post('/run', message('s', 'Go'));
  const { id } = await post(`${chat('s')}/fork`, { step: '1.1' });
  await expect.poll(() => get(`${chat(id)}/trace`)).toEqual(await get(`${chat('s')}/trace`));
  expect(await get(`${chat(id)}/requests/1`)).toEqual(await get(`${chat('s')}/requests/1`));
});
