import { existsSync, readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { replay } from '@/lib/evals/goldens/replay';
import { stageOf } from '@/lib/evals/goldens/stage';
import { formatTrace } from '@/lib/trace/golden';
import { readTrace } from '@/lib/trace/read-trace';
import { readWorkspace } from '@/lib/workspace/workspace';
import { grantedChat } from '@/test/granted-chat';
import { MCP_SERVER, startHttpMcp } from '@/test/mcp-server.mjs';
import { call, load } from '@/test/scripted-chat';
import { skillFile, writeFiles } from '@/test/workspace-folder';
import { approvalOf, type McpServer } from './server';

const STDIO = { name: 'tides', command: process.execPath, args: [MCP_SERVER, 'started'] };
const ASK = call('high_water', { port: 'Wick' });
const ANSWER = { content: [{ type: 'text', text: 'Wick: 04:20' }] };
const KEY = ['$', '{TIDE_KEY}'].join('');

const configWith = (server: McpServer) => ({ 'agent.yaml': JSON.stringify({ mcp_servers: [server] }) });
const chatWith = (server: McpServer) =>
  grantedChat({
    ...configWith(server),
    'a/SKILL.md': skillFile('a', 'Ask.', 'metadata:\n  adk_additional_tools: [high_water, show_variables, fall_over]'),
  });

it('starts no server until its exact command is approved, and offers its tools only through a skill', async () => {
  const chat = chatWith(STDIO);
  const refused = await chat.turn([load('a'), ASK]);
  expect(refused.notes[0].warnings?.[0]).toContain('not approved');
  expect([refused.notes[1].notOffered, existsSync(`${chat.folder}/started`)]).toEqual([true, false]);

  const approved = chatWith(STDIO);
  approved.access.grants.setServer(approvalOf(STDIO), true);
  const { results, notes } = await approved.turn([ASK, load('a'), ASK]);
  expect(notes[0].notOffered).toBe(true);
  expect(results[2]).toMatchObject(ANSWER);

  writeFiles(approved.folder, configWith({ ...STDIO, env: { NODE_OPTIONS: '--no-warnings' } }));
  expect((await approved.turn([ASK])).notes[0].notOffered).toBe(true);
  const pid = Number(readFileSync(`${approved.folder}/started`, 'utf8'));
  await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
});

it('gives a server the granted secrets that it names, masks them, and starts it again after a crash', async () => {
  const server = { ...STDIO, env: { KEY } };
  const chat = chatWith(server);
  chat.access.grants.setServer(approvalOf(server), true);
  expect((await chat.turn([load('a')])).notes[0].warnings?.[0]).toContain('needs the secret TIDE_KEY');
  chat.access.grants.setSecret('TIDE_KEY', 'tide-secret-1');
  chat.access.grants.setSecret('OTHER_KEY', 'other-secret-1');
  const { results } = await chat.turn([call('show_variables'), call('fall_over'), ASK]);
  expect(JSON.stringify(results[0]).match(/\[secret:\w+\]|-secret-1|VITEST/g)).toEqual(['[secret:TIDE_KEY]']);
  expect(results.slice(1)).toMatchObject([{ error_code: 'EXECUTION_ERROR' }, ANSWER]);
});

it('says why a server would not start', async () => {
  const server = { ...STDIO, args: ['missing.js'] };
  const chat = chatWith(server);
  chat.access.grants.setServer(approvalOf(server), true);
  expect((await chat.turn([load('a')])).notes[0].warnings?.[0]).toContain('Cannot find module');
});

it('contacts an address only once it is approved, and never in a replay', async () => {
  const { url, requests, close } = await startHttpMcp();
  onTestFinished(close);
  const server = { name: 'tides', url, headers: { Authorization: `Bearer ${KEY}` } };
  const chat = chatWith(server);
  chat.access.grants.setSecret('TIDE_KEY', 'tide-secret-1');
  await chat.turn([]);
  expect(requests).toEqual([]);

  chat.access.grants.setServer(approvalOf(server), true);
  const { results, entries } = await chat.turn([load('a'), ASK]);
  expect(results[1]).toMatchObject(ANSWER);
  expect(requests[0].authorization).toBe('Bearer tide-secret-1');

  await chat.access.close();
  requests.length = 0;
  const options = { host: chat.access.offlineHost, signal: new AbortController().signal };
  const { result } = await replay(readTrace(formatTrace(entries, {}))[0], stageOf(readWorkspace(chat.folder)), options);
  expect([result.status, result.standIns, requests]).toEqual(['partial', ['the tool high_water'], []]);
});
