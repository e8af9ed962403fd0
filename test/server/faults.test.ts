import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readImportStream, uploadForm } from '@/lib/server/import-api';
import { message, SESSIONS, serve, servedWorkspace, WORKSPACE } from '../rest-client';
import { skillFile, workspaceFolder, writeFiles } from '../workspace-folder';

const CHAT = `${WORKSPACE}/chats/u/s`;
const FILE = `${WORKSPACE}/file?path=a/SKILL.md`;
const files = { 'a/SKILL.md': skillFile('a'), 'a/scripts/x.sh': 'echo done' };

function model({ contents }) {
  if (!contents.at(-1).parts[0].text) return [{ text: 'Done.' }];
  return [
    { functionCall: { name: 'load_skill', args: { skill_name: 'a' } } },
    { functionCall: { name: 'run_skill_script', args: { skill_name: 'a', file_path: 'x.sh' } } },
  ];
}

/** Repeats the work until the server is gone. */
async function untilKilled(server, afterMs: number, work: (round: number) => Promise<unknown>) {
  await work(0);
  const working = (async () => {
    for (let round = 1; ; round++) await work(round);
  })().catch(() => {});
  await sleep(afterMs);
  await server.stop('SIGKILL');
  await working;
}

describe('a server that is killed at some point', () => {
  const DELAYS = [2, 9, 23, 51];

  it('of a turn keeps every event that it showed, and the chat goes on', async () => {
    const served = await servedWorkspace(files, model);
    let client = served;
    await client.post(`${SESSIONS}/s`);
    for (const delay of DELAYS) {
      const tab = await client.listen('GET', `${WORKSPACE}/live?user=u&chat=s`);
      await untilKilled(client.server, delay, () => client.post('/run', message('s', 'Go')));
      client = await served.start();
      const shown = tab.messages.flatMap(({ entry }) => entry ?? []);
      const { entries } = await client.get(CHAT);
      expect(entries.slice(0, shown.length)).toEqual(shown);
      expect(entries.at(-1).event.errorCode ?? entries.at(-1).event.content.parts[0].text).toMatch(
        /^(INTERRUPTED|Done\.)$/,
      );
    }
    expect((await client.post('/run', message('s', 'Go'))).at(-1).content.parts).toEqual([{ text: 'Done.' }]);
    const parts = served.gemini.requests.at(-1).contents.flatMap((content) => content.parts);
    expect(parts.filter((part) => part.functionResponse)).toHaveLength(
      parts.filter((part) => part.functionCall).length,
    );
  });

  it('of a save leaves one whole version, and no stray file in the skill', async () => {
    const served = await servedWorkspace(files);
    const version = (round: number) => skillFile('a', `${round % 10}`.repeat(500_000));
    let client = served;
    for (const delay of DELAYS) {
      let base = (await client.get(FILE)).version;
      await untilKilled(client.server, delay, async (round) => {
        base = (await client.ask('PUT', FILE, { text: version(round), base })).body.version;
      });
      client = await served.start();
      const text = readFileSync(`${served.folder}/a/SKILL.md`, 'utf8');
      expect(text === version(Number(text.at(-2)))).toBe(true);
      expect((await client.get(WORKSPACE)).skills[0].files).toEqual(['SKILL.md', 'scripts/x.sh']);
    }
  });

  it('of an import has all of its skills or none', async () => {
    const served = await servedWorkspace({});
    let client = served;
    for (const delay of DELAYS) {
      const { origin } = client.server;
      await untilKilled(client.server, delay * 3, async (round) => {
        const uploads = ['x', 'y', 'z'].flatMap((letter) => {
          const name = `s${delay}-${round}-${letter}`;
          return ['SKILL.md', 'assets/1', 'assets/2'].map((file) => ({
            path: `${name}/${file}`,
            file: new Blob([skillFile(name)]),
          }));
        });
        const plan = await readImportStream(
          await fetch(`${origin}/api/imports`, { method: 'POST', body: uploadForm(uploads) }),
        );
        const body = JSON.stringify({ workspace: 'yard', skills: plan.skills.map(({ id }) => ({ id })) });
        await readImportStream(await fetch(`${origin}/api/imports/${plan.id}/commit`, { method: 'POST', body }));
      });
      client = await served.start();
      const { skills } = await client.get(WORKSPACE);
      expect(skills.length).toBeGreaterThan(0);
      expect(skills.length % 3).toBe(0);
      expect(
        readdirSync(served.folder).filter(
          (name) => name.startsWith('.') && readdirSync(`${served.folder}/${name}`).length > 0,
        ),
      ).toEqual([]);
      expect(skills.filter((skill) => skill.files.length !== 3)).toEqual([]);
    }
  });
});

it.each([
  ['is deleted', (folder: string) => rmSync(folder, { recursive: true })],
  ['is moved away', (folder: string) => renameSync(folder, `${folder}-moved`)],
])('says so when the workspace %s, keeps its chats, and follows it when it is back', async (_how, remove) => {
  const { ask, get, post, folder, listen } = await servedWorkspace(files, model);
  await post(`${SESSIONS}/s`);
  await post('/run', message('s', 'Go'));
  remove(folder);
  await expect
    .poll(() => ask('GET', WORKSPACE))
    .toEqual({ status: 503, body: { detail: expect.stringContaining('is gone') } });
  expect((await ask('POST', '/run', message('s', 'Go'))).body.detail).toContain('is gone');
  expect((await get(CHAT)).entries).toHaveLength(4);

  writeFiles(folder, { 'b/SKILL.md': skillFile('b') });
  await expect.poll(async () => (await get(WORKSPACE)).skills).toMatchObject([{ name: 'b' }]);
  const tab = await listen('GET', `${WORKSPACE}/live`);
  await expect
    .poll(() => {
      writeFiles(folder, { 'b/SKILL.md': skillFile('b', String(Date.now())) });
      return tab.messages;
    })
    .toContainEqual({ type: 'workspace' });
});

/** Only root can make a disk small enough to fill. */
describe.runIf(process.platform === 'linux' && process.getuid?.() === 0 && canMount())('on a small disk', () => {
  function smallDisk() {
    const disk = workspaceFolder();
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', disk]);
    onTestFinished(() => void execFileSync('umount', ['--lazy', disk]));
    const [folder, home] = [`${disk}/yard`, `${disk}/home`];
    mkdirSync(folder);
    writeFiles(folder, files);
    return { disk, folder, home };
  }

  it('names a full disk, loses nothing, and carries on when there is room', async () => {
    const { disk, ...places } = smallDisk();
    const { ask, get, post } = await serve(places, model);
    await post(`${SESSIONS}/s`);
    await post('/run', message('s', 'Go'));
    const save = { text: skillFile('a', 'Longer. '.repeat(9000)), base: (await get(FILE)).version };

    expect(() => writeFileSync(`${disk}/filler`, Buffer.alloc(5e6))).toThrow('ENOSPC');
    const full = { status: 503, body: { detail: expect.stringMatching(/disk is full/) } };
    expect([await ask('POST', '/run', message('s', 'Go '.repeat(9000))), await ask('PUT', FILE, save)]).toEqual([
      full,
      full,
    ]);
    expect((await get(CHAT)).entries).toHaveLength(4);
    expect(readFileSync(`${places.folder}/a/SKILL.md`, 'utf8')).toBe(skillFile('a'));
    expect(readdirSync(`${places.folder}/a`)).toEqual(['SKILL.md', 'scripts']);

    rmSync(`${disk}/filler`);
    expect((await ask('PUT', FILE, save)).status).toBe(200);
    expect((await post('/run', message('s', 'Go'))).at(-1).content.parts).toEqual([{ text: 'Done.' }]);
  });

  it('chats in a read-only workspace, and names the cause when a save fails', async () => {
    const { disk, folder } = smallDisk();
    execFileSync('mount', ['-o', 'remount,ro', disk]);
    const { ask, get, post } = await serve({ folder, home: workspaceFolder() }, model);
    await post(`${SESSIONS}/s`);
    expect((await post('/run', message('s', 'Go'))).at(-1).content.parts).toEqual([{ text: 'Done.' }]);
    expect((await ask('PUT', FILE, { text: 'New', base: (await get(FILE)).version })).body.detail).toMatch(/read-only/);
  });
});

function canMount(): boolean {
  try {
    execFileSync('unshare', ['--mount', 'true'], { stdio: 'ignore' });
    return true;
  } catch {
    return false;
  }
}
