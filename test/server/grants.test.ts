import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readImportStream, uploadForm } from '@/lib/server/import-api';
import { loopbackServer } from '../granted-chat';
import { MCP_SERVER } from '../mcp-server.mjs';
import { startMockGemini } from '../mock-gemini';
import { startPackageIndex } from '../package-index';
import { message, SESSIONS, servedWorkspace, WORKSPACE } from '../rest-client';
import { hasOsSandbox } from '../sandbox';
import { runSkillyard } from '../skillyard-process';
import { skillFile, workspaceFolder } from '../workspace-folder';

const SECRET = 'shop-secret-0123';
const PROBE = `import importlib.util, os, sys, urllib.request
def get(url):
    try:
        return urllib.request.urlopen(url).status
    except OSError as error:
        return getattr(error, 'code', 'offline')
print(*map(get, sys.argv[1:]), os.environ.get('SHOP_KEY'), bool(importlib.util.find_spec('tinytide')))
open('out.txt', 'w').write(os.environ.get('SHOP_KEY', ''))
`;
const SKILL = { 'a/SKILL.md': skillFile('a'), 'a/scripts/probe.py': PROBE, 'a/requirements.txt': 'tinytide' };
const WITH_SERVER = {
  ...SKILL,
  'agent.yaml': JSON.stringify({
    mcp_servers: [{ name: 's', command: process.execPath, args: [MCP_SERVER, 'started'] }],
  }),
};

/** A model that runs the probe on the addresses in the prompt, and repeats what it printed. */
function probing({ contents }) {
  const [{ text, functionResponse }] = contents.at(-1).parts;
  if (functionResponse) return [{ text: `Seen: ${functionResponse.response.stdout}` }];
  return [
    {
      functionCall: {
        name: 'run_skill_script',
        args: { skill_name: 'a', file_path: 'probe.py', args: text.split(' ') },
      },
    },
  ];
}

it.runIf(hasOsSandbox)(
  'gives a workspace no network, secret, install or server on the command line without its flag',
  async () => {
    const [index, gemini, url] = [
      await startPackageIndex({ tinytide: '' }),
      await startMockGemini(probing),
      await loopbackServer((_, response) => response.end()),
    ];
    onTestFinished(() => Promise.all([index.close(), gemini.close()]));
    const [folder, out] = [workspaceFolder(WITH_SERVER), workspaceFolder({ 'out.txt': 'mine' })];
    const variables = {
      ...index.variables,
      SKILLYARD_HOME: workspaceFolder(),
      GOOGLE_API_KEY: 'k',
      GOOGLE_GEMINI_BASE_URL: gemini.url,
      SHOP_KEY: SECRET,
    };
    const run = (...flags: string[]) => runSkillyard(['run', folder, '--prompt', url, ...flags], variables);

    const bare = await run();
    expect(bare.stdout).toContain('Seen: offline None False');
    expect([index.requests, existsSync(`${folder}/started`)]).toEqual([[], false]);
    for (const advice of ['Add --install', 'Add --env SHOP_KEY', 'Add --allow-mcp'])
      expect(bare.stderr).toContain(advice);

    const granted = await run(
      '--install',
      '--allow-network',
      '--env',
      'SHOP_KEY',
      '--allow-mcp',
      `${process.execPath} ${MCP_SERVER} started`,
      '--files',
      out,
    );
    expect(granted.stdout).toContain('Seen: 200 [secret:SHOP_KEY] True');
    expect(existsSync(`${folder}/started`)).toBe(true);
    expect(readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))).toEqual([
      '[secret:SHOP_KEY]',
      'mine',
    ]);
    expect((await run()).stdout).toContain('Seen: offline None True');
    expect(await run('--env', `SHOP_KEY=${SECRET}`)).toMatchObject({
      code: 2,
      stderr: expect.not.stringContaining(SECRET),
    });
  },
);

it.runIf(hasOsSandbox)(
  'keeps a granted script from the server, stores no secret with the chat, and suspends grants on an import',
  async () => {
    const url = await loopbackServer((_, response) => response.end());
    const { server, home, gemini, ask, get, post } = await servedWorkspace(SKILL, probing);
    const { id } = await post(SESSIONS);
    const seen = async () =>
      (await post('/run', message(id, `${url} ${server.origin}/health`))).at(-1).content.parts[0].text;
    expect(await seen()).toBe('Seen: offline offline None False\n');

    await ask('PATCH', `${WORKSPACE}/access`, { kind: 'network', on: true });
    await ask('PATCH', `${WORKSPACE}/access`, { kind: 'secret', name: 'SHOP_KEY', value: SECRET });
    expect(await seen()).toBe('Seen: 200 403 [secret:SHOP_KEY] False\n');

    const body = uploadForm([{ path: 'b/SKILL.md', file: new Blob([skillFile('b')]) }]);
    const plan = await readImportStream(await fetch(`${server.origin}/api/imports`, { method: 'POST', body }));
    const commit = JSON.stringify({ workspace: 'yard', skills: plan.skills.map(({ id }) => ({ id })) });
    await readImportStream(
      await fetch(`${server.origin}/api/imports/${plan.id}/commit`, { method: 'POST', body: commit }),
    );
    expect(await seen()).toBe('Seen: offline offline None False\n');
    const view = await get(`${WORKSPACE}/access`);
    expect(view).toMatchObject({ suspended: true, secrets: ['SHOP_KEY'] });
    await ask('PATCH', `${WORKSPACE}/access`, { kind: 'confirm' });
    expect(await seen()).toContain('Seen: 200 403');

    expect(JSON.stringify([view, gemini.requests, server.log()])).not.toContain(SECRET);
    const holders = readdirSync(home, { recursive: true }).filter(
      (name) => statSync(join(home, name)).isFile() && readFileSync(join(home, name)).includes(SECRET),
    );
    expect(holders).toEqual([expect.stringMatching(/^grants\//)]);
  },
);

it('runs a script by itself, wherever it lies in its skill, and refuses what only a shell would read', async () => {
  const echo = 'import sys\nprint(sys.argv[1:])';
  const { ask } = await servedWorkspace({ 'a/SKILL.md': skillFile('a'), 'a/scripts/x.py': echo, 'a/core/x.py': echo });
  const run = async (file: string, line: string) =>
    (await ask('POST', `${WORKSPACE}/script-runs`, { script: { skill: 'a', file }, line })).body;
  for (const file of ['scripts/x.py', 'core/x.py'])
    expect((await run(file, `--to 'a $b' *.csv ""`)).step.response.stdout).toBe("['--to', 'a $b', '*.csv', '']\n");
  for (const line of ['a > b', '$HOME', "it's"]) expect((await run('scripts/x.py', line)).detail).toMatch(/quote/);
});

it('makes agent.yaml to turn on what a skill needs, and then no longer asks for it', async () => {
  const { folder, post } = await servedWorkspace({ 'a/SKILL.md': skillFile('a'), 'a/scripts/x.ts': '' });
  expect(await post(`${WORKSPACE}/needs`)).toMatchObject([{ kind: 'javascript', skill: 'a' }]);
  await post(`${WORKSPACE}/changes`, { kind: 'turn-on', feature: 'javascript' });
  expect(readFileSync(`${folder}/agent.yaml`, 'utf8')).toBe('toolset:\n  javascript: true\n');
  expect(await post(`${WORKSPACE}/needs`)).toEqual([]);
});

it('masks a secret in state, given events, a title and a fork, and in the test of an older chat', async () => {
  const { ask, get, post, folder, server } = await servedWorkspace(SKILL);
  const chat = (id: string) => `${WORKSPACE}/chats/u/${id}`;
  await post(`${SESSIONS}/old`, { key: SECRET });
  await post('/run', message('old', `/a My key is ${SECRET}`));
  await ask('PATCH', `${WORKSPACE}/access`, { kind: 'secret', name: 'SHOP_KEY', value: SECRET });

  const events = [{ author: 'user', content: { role: 'user', parts: [{ text: SECRET }] } }];
  await post(SESSIONS, { sessionId: 'new', state: { key: SECRET }, events });
  await ask('PATCH', chat('new'), { title: `About ${SECRET}` });
  const fork = await post(`${chat('old')}/fork`, { step: '1.1', response: { result: SECRET } });
  const { id } = await post(`${chat('old')}/test`);
  const download = await fetch(`${server.origin}${chat('old')}/trace`);
  for (const text of [
    JSON.stringify(await get(chat('new'))),
    JSON.stringify(await get(chat(fork.id))),
    id + readFileSync(join(folder, 'tests', id), 'utf8'),
    download.headers.get('content-disposition') + (await download.text()),
  ]) {
    expect(text).toContain('[secret:SHOP_KEY]');
    expect(text).not.toContain(SECRET);
  }
  await expect.poll(async () => (await post(`${WORKSPACE}/tests`)).tests).toMatchObject([{ status: 'passed' }]);
});
