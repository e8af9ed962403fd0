import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, it } from 'vitest';
import { geminiError } from '../mock-gemini';
import { message, SESSIONS, serve, servedWorkspace, WORKSPACE } from '../rest-client';
import { runSkillyard } from '../skillyard-process';
import { skillFile, workspaceFolder } from '../workspace-folder';

const files = {
  'a/SKILL.md': skillFile('a'),
  'a/assets/page.html': '<script>1</script>',
  'a/assets/a.svg': '<svg/>',
  'private.txt': 'Mine',
};

/** `fetch` will not send a Host of the caller's choosing. */
function statusOf(url: string, headers: Record<string, string>, method = 'GET') {
  return new Promise((resolve, reject) => {
    request(url, { method, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

it('answers only its own pages, under a loopback name', async () => {
  const { origin } = (await servedWorkspace(files)).server;
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const [headers, status] of [
    [{}, 200],
    [{ origin }, 200],
    [{ host: 'localhost:9', origin: 'http://localhost:9' }, 200],
    [{ host: 'rebound.example' }, 403],
    [{ host: 'localhost.example:80' }, 403],
    [{ origin: 'http://other.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
  ]) {
    expect([headers, await statusOf(origin + SESSIONS, headers, 'POST')]).toEqual([headers, status]);
  }
});

it.runIf(process.platform === 'linux')('wants the printed token on any other host', async () => {
  const { origin, token } = (await servedWorkspace(files, undefined, ['--host', '127.0.0.2'])).server;
  const url = `${origin}/list-apps`;
  expect([
    await statusOf(url, {}),
    await statusOf(`${origin}/`, {}),
    await statusOf(url, { authorization: 'Bearer wrong' }),
  ]).toEqual([401, 401, 401]);
  const page = await fetch(origin, { headers: { accept: 'text/html' } });
  expect(await page.text()).toMatch(/<p>This server needs its token.*Bearer &lt;token>/);
  expect(await statusOf(url, { authorization: `Bearer ${token}` })).toBe(200);
  const welcome = await fetch(`${origin}/?token=${token}`, { redirect: 'manual' });
  expect(welcome.headers.get('location')).toBe('/');
  expect(await statusOf(url, { cookie: welcome.headers.get('set-cookie').split(';')[0] })).toBe(200);
});

it("serves only the workspace's own files, and none as a page", async () => {
  const { origin } = (await servedWorkspace(files)).server;
  const file = (path: string) => fetch(`${origin}${WORKSPACE}/file/raw?path=a/${path}`);
  expect((await fetch(origin)).headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  expect((await file('../../private.txt')).status).toBe(400);
  expect((await file('assets/page.html')).headers.get('content-type')).toMatch(/^text\/plain/);
  expect((await file('assets/a.svg')).headers.get('content-security-policy')).toContain('sandbox');
});

it('keeps a pasted key in one private file, and out of everything else', async () => {
  const key = 'pasted-key-4f9a2c';
  const reply = (_body, { headers }) =>
    geminiError(400, 'INVALID_ARGUMENT', `API key not valid: ${headers['x-goog-api-key']}`);
  const { ask, get, post, home, gemini, server } = await servedWorkspace(files, reply);
  const seen = [
    await ask('PUT', '/api/providers/google', { apiKey: key }),
    await ask('PUT', '/api/providers/google', `{"apiKey": ${key}}`),
  ];
  await post(`${SESSIONS}/s`);
  seen.push(await post('/run', message('s', 'Hi')), await get('/api/status'), await get(`${WORKSPACE}/chats/u/s`));
  expect(gemini.lastCall.headers['x-goog-api-key']).toBe(key);
  expect(JSON.stringify(seen) + server.log()).not.toContain(key);
  const holders = readdirSync(home).filter(
    (name) => statSync(`${home}/${name}`).isFile() && readFileSync(`${home}/${name}`).includes(key),
  );
  expect(holders.map((name) => [name, statSync(`${home}/${name}`).mode & 0o777])).toEqual([['keys.json', 0o600]]);
});

it('leaves out a data folder that lies inside the workspace', async () => {
  const folder = workspaceFolder({ 'SKILL.md': skillFile('yard'), 'assets/a.txt': 'A' });
  symlinkSync('home/keys.json', `${folder}/assets/link.json`);
  const { ask, get } = await serve({ folder, home: `${folder}/assets/home` });
  await ask('PUT', '/api/providers/google', { apiKey: 'pasted-key' });
  expect((await get(WORKSPACE)).skills[0].files).toEqual(['SKILL.md', 'assets/a.txt']);
  for (const path of ['assets/home/keys.json', 'assets/link.json']) {
    expect((await ask('GET', `${WORKSPACE}/file?path=${path}`)).status).toBe(403);
  }
});

it('says so when the port is taken', async () => {
  const { server, folder, variables } = await servedWorkspace(files);
  const { port } = new URL(server.origin);
  expect(await runSkillyard([folder, '--no-open', '--port', port], variables)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Port ${port} is taken`),
  });
});
