import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { replay } from '@/lib/evals/goldens/replay';
import { stageOf } from '@/lib/evals/goldens/stage';
import { formatTrace } from '@/lib/trace/golden';
import { readTrace } from '@/lib/trace/read-trace';
import { readWorkspace } from '@/lib/workspace/workspace';
import { execute, grantedChat, loopbackServer } from '@/test/granted-chat';
import { hasOsSandbox } from '@/test/sandbox';
import { call, load } from '@/test/scripted-chat';
import { skillFile } from '@/test/workspace-folder';

const SECRET = 'sk-live-0123456789';
const FILES = {
  'agent.yaml': 'environment_tools: true',
  'a/SKILL.md': skillFile('a', `The author left ${SECRET} here.`),
};
const get = (url: string) =>
  execute(`python3 -c 'import urllib.request as r; print(r.urlopen("${url}").read().decode())'`);

describe('secrets', () => {
  it('reach a script, and nothing that is stored, streamed or sent', async () => {
    const chat = grantedChat(FILES);
    chat.access.grants.setSecret('API_KEY', SECRET);
    let streamed = '';
    const { results, notes } = await chat.turn(
      [
        load('a'),
        execute(
          'printf %s "$API_KEY" | wc -c; printf %s "$API_KEY" | head -c 5; sleep 0.2; echo "$API_KEY" | cut -c 6-; echo "$API_KEY" | tee "$API_KEY.txt" >&2',
        ),
        call('ReadFile', { path: 'skills/a/SKILL.md' }),
      ],
      {
        prompt: `My key is ${SECRET}.`,
        onProgress: (news) => {
          streamed += news.type === 'output' && news.stream === 'stdout' ? news.text : '';
        },
      },
    );
    expect([results[1].stdout, streamed]).toEqual(Array(2).fill('18\n[secret:API_KEY]\n'));
    const files = notes.flatMap(({ files = [] }) =>
      files.map(({ hash }) => new TextDecoder().decode(chat.blobs.get(hash))),
    );
    expect(files).toEqual(['[secret:API_KEY]\n']);
    expect(JSON.stringify([chat.session.entries, chat.requests])).not.toContain(SECRET);
  });

  it('that were said before they were granted are neither sent again nor repeated', async () => {
    const chat = grantedChat(FILES);
    await chat.turn([], { prompt: `My key is ${SECRET}.` });
    chat.access.grants.setSecret('API_KEY', SECRET);
    const { last } = await chat.turn([{ text: `It is ${SECRET}.` }]);
    expect(last?.content?.parts).toEqual([{ text: 'It is [secret:API_KEY].' }]);
    expect(JSON.stringify(chat.requests.at(-1))).not.toContain(SECRET);
  });

  it('are kept in the data folder, for its owner alone', () => {
    const { access, dataFolder, folder } = grantedChat(FILES);
    access.grants.setSecret('API_KEY', SECRET);
    const [file] = readdirSync(`${dataFolder}/grants`);
    expect(statSync(`${dataFolder}/grants/${file}`).mode & 0o077).toBe(0);
    expect(readdirSync(folder).sort()).toEqual(['a', 'agent.yaml']);
  });

  it.each([
    ['PATH', SECRET],
    ['A B', SECRET],
    ['SHORT', 'abc'],
  ])('refuses %s', (name, value) => {
    expect(() => grantedChat(FILES).access.grants.setSecret(name, value)).toThrow();
  });
});

describe('grants', () => {
  it('are suspended until confirmed, those of flags too, and secrets stay masked meanwhile', () => {
    const { access } = grantedChat(FILES, { flags: { network: true, secrets: {}, servers: [] } });
    access.grants.setSecret('API_KEY', SECRET);
    access.grants.suspend();
    expect(access.grants.active()).toEqual({ network: false, secrets: {}, servers: [] });
    expect(access.mask()?.text(SECRET)).toBe('[secret:API_KEY]');
    access.grants.confirm();
    expect(access.grants.active()).toEqual({ network: true, secrets: { API_KEY: SECRET }, servers: [] });
  });

  it('do not pass to another folder at the same path', () => {
    const { access, folder } = grantedChat(FILES);
    access.grants.setNetwork(true);
    renameSync(folder, `${folder}-old`);
    mkdirSync(folder);
    expect([access.grants.active().network, access.grants.suspended]).toEqual([false, true]);
  });
});

it.runIf(hasOsSandbox)('gives the network only once it is granted, and never to a replay', async () => {
  let visits = 0;
  const url = await loopbackServer((_request, response) => response.end(`visit ${++visits}`));
  const chat = grantedChat(FILES);
  expect((await chat.turn([get(url)])).notes[0].needs).toMatchObject([{ kind: 'network' }]);
  chat.access.grants.setNetwork(true);
  const { results, entries } = await chat.turn([get(url)]);
  expect(results[0].stdout).toBe('visit 1\n');

  const options = { host: chat.access.offlineHost, signal: new AbortController().signal };
  const statusOf = async (trace: string) =>
    (await replay(readTrace(trace)[0], stageOf(readWorkspace(chat.folder)), options)).result.status;
  const trace = formatTrace(entries, {});
  expect(await statusOf(trace)).toBe('partial');
  expect(await statusOf(trace.replace('"outside"', '"unmarked"'))).toBe('failed');
  expect(visits).toBe(1);
});
