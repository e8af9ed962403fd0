import { readFileSync } from 'node:fs';
import Sqlite from 'libsql';
import { expect, it } from 'vitest';
import { message, SESSIONS, servedWorkspace, WORKSPACE } from '../rest-client';
import { runSkillyard } from '../skillyard-process';
import { skillFile, writeFiles } from '../workspace-folder';

const CHAT = `${WORKSPACE}/chats/u/s`;
const LIVE = `${WORKSPACE}/live?user=u&chat=s`;
const files = { 'a/SKILL.md': skillFile('a'), 'a/scripts/slow.py': "import time\nprint('begun')\ntime.sleep(60)" };

/** Runs the slow script for "Slow", and otherwise repeats the prompt. */
function model({ contents }) {
  const { text } = contents.at(-1).parts[0];
  if (text !== 'Slow') return [{ text: `You said ${text}` }];
  return [{ functionCall: { name: 'run_skill_script', args: { skill_name: 'a', file_path: 'slow.py' } } }];
}

const eventsOf = (messages) => messages.filter(({ type }) => type === 'entry').map(({ entry }) => entry.event);
const printed = (messages) => messages.map(({ progress }) => progress?.text ?? '').join('');

async function inSlowTurn() {
  const served = await servedWorkspace(files, model);
  await served.post(`${SESSIONS}/s`);
  const tab = await served.listen('GET', LIVE);
  (await served.listen('POST', '/run_sse', message('s', 'Slow'))).leave();
  await expect.poll(() => printed(tab.messages), { timeout: 20_000 }).toContain('begun');
  return { ...served, tab };
}

it('plays messages to one chat in turn, and shows every tab the same', async () => {
  const { get, post, listen } = await servedWorkspace(files, model);
  await post(`${SESSIONS}/s`);
  const tabs = [await listen('GET', LIVE), await listen('GET', LIVE)];
  const prompts = ['1', '2', '3', '4', '5'];
  const replies = await Promise.all(prompts.map((text) => post('/run', message('s', text))));
  expect(replies.map(([event]) => event.content.parts[0].text)).toEqual(prompts.map((text) => `You said ${text}`));
  const stored = (await get(CHAT)).entries.map(({ event }) => event);
  expect(stored.map(({ invocationId }) => invocationId)).toEqual(prompts.flatMap((n) => [`i-${n}`, `i-${n}`]));
  for (const tab of tabs) await expect.poll(() => eventsOf(tab.messages)).toEqual(stored);
});

it('keeps a turn running without its request, catches a late tab up, and stops on request', async () => {
  const { post, get, listen } = await inSlowTurn();
  const queued = await listen('POST', '/run_sse', message('s', 'Next'));
  const late = await listen('GET', `${LIVE}&from=1`);
  await expect.poll(() => printed(late.messages)).toContain('begun');
  expect(late.messages.slice(0, 2)).toMatchObject([{ index: 1 }, { activity: { running: true, queued: ['Next'] } }]);

  await post(`${CHAT}/stop`);
  await queued.ended;
  expect(queued.messages).toEqual([{ error: expect.stringContaining('stopped') }]);
  expect((await get(CHAT)).entries.at(-1).event.errorCode).toBe('STOPPED');
  expect((await post('/run', message('s', 'Again')))[0].content.parts[0].text).toBe('You said Again');
});

it.each(['SIGKILL', 'SIGTERM'])('loses nothing that was shown, and marks the turn, after %s', async (signal) => {
  const { server, start, tab } = await inSlowTurn();
  await server.stop(signal);
  const { get, post } = await start();
  const events = (await get(CHAT)).entries.map(({ event }) => event);
  expect(events.slice(0, eventsOf(tab.messages).length)).toEqual(eventsOf(tab.messages));
  expect(events.slice(2)).toMatchObject([
    { content: { parts: [{ functionResponse: { id: 'fc-1' } }] } },
    { errorCode: 'INTERRUPTED' },
  ]);
  expect((await post('/run', message('s', 'Again')))[0].content.parts[0].text).toBe('You said Again');
});

it('shares a data folder with a second server, without writing over its turn', async () => {
  const first = await inSlowTurn();
  const second = await first.start();
  expect((await second.ask('POST', '/run', message('s', 'Mine'))).status).toBe(409);
  await first.post(`${CHAT}/stop`);
  await second.post('/run', message('s', 'Second'));
  await first.post('/run', message('s', 'First'));
  expect((await second.get(CHAT)).entries.map(({ event }) => event.id)).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `e-${n}`),
  );
});

it('deletes a chat in the middle of a turn', async () => {
  const { ask, get, tab } = await inSlowTurn();
  await ask('DELETE', `${SESSIONS}/s`);
  expect(await get(`${WORKSPACE}/chats`)).toEqual([]);
  await expect.poll(() => tab.messages).toContainEqual({ type: 'deleted' });
});

it('searches, renames and downloads chats', async () => {
  const { ask, get, post, server } = await servedWorkspace(files, model);
  for (const [id, text] of [
    ['s', 'Élan at 100%'],
    ['t', "It's 100 \0 off"],
  ]) {
    await post(`${SESSIONS}/${id}`);
    await post('/run', message(id, text));
  }
  const found = async (text: string) =>
    (await get(`${WORKSPACE}/chats?q=${encodeURIComponent(text)}`)).map(({ id }) => id);
  expect(await Promise.all(['', 'éLAN', '100%', "'s 100", 'off', 'you said', 'role'].map(found))).toEqual([
    ['t', 's'],
    ['s'],
    ['s'],
    ['t'],
    ['t'],
    ['t', 's'],
    [],
  ]);
  await ask('PATCH', CHAT, { title: 'Ärger "im" Hafen' });
  expect(await found('ärger')).toEqual(['s']);

  const download = await fetch(`${server.origin}${CHAT}/trace`);
  expect(download.headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''%C3%A4rger-im-hafen.json");
  expect((await download.json()).events.map(({ id }) => id)).toEqual(['e-1', 'e-2']);
});

it('uses an edit for the next message, and refuses a turn while agent.yaml is wrong', async () => {
  const { ask, get, post, folder } = await servedWorkspace(files, model);
  await post(`${SESSIONS}/s`);
  writeFiles(folder, { 'agent.yaml': '\nnaem: x' });
  await expect.poll(async () => (await get(WORKSPACE)).problems).toMatchObject([{ line: 2 }]);
  expect((await ask('POST', '/run', message('s', 'Hi'))).body.detail).toMatch(/^agent\.yaml, line 2: naem/);
  writeFiles(folder, { 'agent.yaml': 'instruction: Be brief.' });
  await expect.poll(async () => (await get(WORKSPACE)).problems).toEqual([]);
  await post('/run', message('s', 'Hi'));
  expect((await get(`${CHAT}/requests/1`)).system).toMatch(/^Be brief\./);
});

it('refuses a database from a newer release, and leaves it as it is', async () => {
  const { server, home, folder, variables } = await servedWorkspace(files);
  await server.stop();
  const file = `${home}/skillyard.db`;
  const database = new Sqlite(file);
  database.exec('PRAGMA user_version = 999; PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
  const before = readFileSync(file);
  expect(await runSkillyard([folder, '--no-open', '--port', '0'], variables)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('newer Skillyard'),
  });
  expect(readFileSync(file).equals(before)).toBe(true);
});
