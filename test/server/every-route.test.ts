import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { message, SESSIONS, servedWorkspace } from '../rest-client';
import { skillFile } from '../workspace-folder';

const APP = path.join(import.meta.dirname, '../../app');
const KNOWN = { app: 'yard', user: 'u', session: 's', provider: 'google' };

/** Read from the source, so that a new route is covered without being listed. */
const ROUTES = readdirSync(APP, { recursive: true })
  .filter((file) => path.basename(file) === 'route.ts')
  .flatMap((file) => {
    const source = readFileSync(path.join(APP, file), 'utf8');
    const pattern = `/${path.dirname(file).replaceAll(path.sep, '/')}`;
    return [...source.matchAll(/export (?:const|function) ([A-Z]+)\b/g)].map(([, method]) => ({ method, pattern }));
  })
  .sort((a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'));

const BODIES = [
  '',
  '{"a": ',
  '[]',
  '7',
  '"text"',
  '{}',
  '{"__proto__": {"text": 1}, "kind": [], "ids": {}, "path": 0}',
  Buffer.from([0xff, 0, 0xfe]),
];
const ODD_NAMES = ['nope', '__proto__', '-1', '%00', '%zz', '..%2F..%2Fx', 'x'.repeat(3000)];

const fill = (pattern: string, known: Record<string, string>, other: string) =>
  pattern.replace(/\[+(?:\.\.\.)?(\w+)\]+/g, (_, name) => known[name] ?? other);

async function served() {
  const client = await servedWorkspace({ 'a/SKILL.md': skillFile('a') });
  await client.post(`${SESSIONS}/s`);
  await client.post('/run', message('s', 'Hi'));
  return client;
}

it('answers a malformed request on every route with its cause, and never fails itself', {
  timeout: 180_000,
}, async () => {
  const { server, get } = await served();
  expect(ROUTES.length).toBeGreaterThan(30);
  const faults = [];
  for (const { method, pattern } of ROUTES) {
    const attempts = [
      ...(method === 'GET' ? [undefined] : BODIES).map((body) => [fill(pattern, KNOWN, '0'), body]),
      ...ODD_NAMES.flatMap((name) => [
        [`${fill(pattern, KNOWN, name)}?path=${name}&skill=${name}&from=${name}&workspace=yard`],
        [fill(pattern, {}, name)],
      ]),
    ];
    for (const [url, body] of attempts) {
      const response = await fetch(server.origin + url, { method, body });
      const detail = response.ok ? await response.body?.cancel() : await response.text();
      if (response.status >= 500 || (!response.ok && !detail.startsWith('{"detail":"'))) {
        faults.push([method, url.slice(0, 200), body, response.status, detail.slice(0, 200)]);
      }
    }
  }
  expect(faults).toEqual([]);
  expect(await get('/health')).toEqual({ status: 'ok' });
});

it('refuses a body that is far too large on every route, before it is sent', async () => {
  const { server } = await served();
  for (const { method, pattern } of ROUTES) {
    const sent = request(server.origin + fill(pattern, KNOWN, '0'), {
      method,
      headers: { 'content-length': 2 ** 33 },
      agent: false,
    });
    sent.flushHeaders();
    const [response] = await once(sent, 'response');
    expect([pattern, response.statusCode]).toEqual([pattern, 413]);
    sent.on('error', () => {}).destroy();
  }
});

it('takes each name in a path as it is written, whatever the query says', async () => {
  const { server, post } = await served();
  for (const id of ['a b', '50%', 'a%20b', 'é?#', '[session]', 'x.rsc', 'x.json', 'index', 'a$&b'])
    expect(await post(`${SESSIONS}/${encodeURIComponent(id)}?nxtPsession=s&session=s`)).toMatchObject({ id });

  const status = async (url: string, accept = '*/*') => {
    const response = await fetch(server.origin + url, { headers: { accept } });
    return [response.status, response.headers.get('content-type')?.split(';')[0]];
  };
  expect(await status('/nope')).toEqual([404, 'application/json']);
  expect(await status('/nope', 'text/html')).toEqual([404, 'text/html']);
  expect(await status('/_next/static/..%2FBUILD_ID')).toEqual([404, 'application/json']);
  expect(await status('/icon.svg')).toEqual([200, 'image/svg+xml']);
});

it.each(['/run', '/api/workspaces/yard/traces?name=t.json&user=u'])(
  'refuses a body that does not say its length, once it passes the limit of %s',
  async (url) => {
    const { server, get } = await served();
    const body = Readable.from(Array(80).fill(Buffer.alloc(1 << 20, ' ')));
    const response = await fetch(server.origin + url, { method: 'POST', body, duplex: 'half' });
    expect([response.status, await response.json()]).toEqual([
      413,
      { detail: expect.stringContaining('larger than 64 MiB') },
    ]);
    expect((await get(`${SESSIONS}/s`)).events).toHaveLength(2);
  },
);
