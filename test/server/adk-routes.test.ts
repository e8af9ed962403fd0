import { expect, it } from 'vitest';
import { message, SESSIONS, servedWorkspace } from '../rest-client';
import { skillFile } from '../workspace-folder';

const files = {
  'agent.yaml': 'instruction: Serve {who}.\nstate: {who: Petrel, "temp:x": 1}\ntoolset: {save_output_artifacts: true}',
  'a/SKILL.md': skillFile('a'),
  'a/scripts/x.sh': 'mkdir out; printf "$1" > out/log.txt',
};

function model({ contents }) {
  const { text } = contents.at(-1).parts[0];
  if (!text) return [{ text: 'All done now.' }];
  return [
    { functionCall: { name: 'load_skill', args: { skill_name: 'a' } } },
    { functionCall: { name: 'run_skill_script', args: { skill_name: 'a', file_path: 'x.sh', args: [text] } } },
  ];
}

it('creates, lists, gets and deletes sessions', async () => {
  const { ask, get, post } = await servedWorkspace(files);
  expect([await get('/health'), await get('/list-apps')]).toEqual([{ status: 'ok' }, ['yard']]);

  const made = await post(SESSIONS);
  expect(made).toEqual({
    id: expect.any(String),
    appName: 'yard',
    userId: 'u',
    state: { who: 'Petrel' },
    events: [],
    lastUpdateTime: expect.any(Number),
  });
  expect((await post(`${SESSIONS}/named`, { who: 'Tern' })).state).toEqual({ who: 'Tern' });
  expect(await ask('POST', SESSIONS, { session_id: 'named' })).toEqual({
    status: 409,
    body: { detail: 'There is already a session named.' },
  });
  expect(await get(SESSIONS)).toMatchObject([{ id: made.id }, { id: 'named', state: { who: 'Tern' } }]);
  expect(await get('/apps/yard/users/other/sessions')).toEqual([]);

  expect((await ask('DELETE', `${SESSIONS}/named`)).status).toBe(200);
  expect((await ask('GET', `${SESSIONS}/named`)).status).toBe(404);
  expect((await ask('POST', '/run', message('named', 'Hi'))).status).toBe(404);
  expect((await ask('GET', '/apps/nope/users/u/sessions')).body.detail).toContain('yard');
});

it('runs turns, and serves their artifacts by version', async () => {
  const { get, post, ask, gemini } = await servedWorkspace(files, model);
  await post(`${SESSIONS}/s`);
  const events = await post('/run', message('s', 'one'));
  expect(events.map(({ author, actions }) => [author, actions.artifactDelta])).toEqual([
    ['skills_agent', {}],
    ['skills_agent', { 'out/log.txt': 0 }],
    ['skills_agent', {}],
  ]);
  await post('/run', {
    app_name: 'yard',
    user_id: 'u',
    session_id: 's',
    new_message: { parts: [{ text: 'two' }] },
    state_delta: { who: 'Skua' },
  });
  expect(gemini.requests.at(-1).systemInstruction.parts[0].text).toMatch(/^Serve Skua\./);
  expect((await get(SESSIONS))[0].state).toEqual({ who: 'Skua', _adk_activated_skill_skills_agent: ['a'] });

  const artifacts = `${SESSIONS}/s/artifacts`;
  const text = async (path: string) => atob((await get(artifacts + path)).inlineData.data);
  expect([await get(artifacts), await get(`${artifacts}/out/log.txt/versions`)]).toEqual([['out/log.txt'], [0, 1]]);
  expect(await Promise.all(['/out/log.txt', '/out/log.txt?version=0', '/out/log.txt/versions/0'].map(text))).toEqual([
    'two',
    'one',
    'one',
  ]);
  expect((await ask('GET', `${artifacts}/out/log.txt/versions/2`)).status).toBe(404);
});

it('streams partial text only when asked to, and never stores it', async () => {
  const { get, post, listen } = await servedWorkspace(files, model);
  await post(`${SESSIONS}/s`);
  for (const streaming of [true, false]) {
    const { messages, ended } = await listen('POST', '/run_sse', message('s', 'Go', { streaming }));
    await ended;
    const partial = messages.filter((event) => event.partial).map((event) => event.content.parts[0].text);
    expect(partial.join('')).toBe(streaming ? 'All done now.' : '');
    expect(messages.length - partial.length).toBe(3);
  }
  expect((await get(`${SESSIONS}/s`)).events).toHaveLength(8);
});

it('carries on from events that were given, even if a call has no result', async () => {
  const { post, gemini } = await servedWorkspace(files);
  const events = [
    { id: 'e-7', author: 'user', content: { role: 'user', parts: [{ text: 'Before' }] } },
    {
      author: 'bot',
      custom_field: 1,
      content: { role: 'model', parts: [{ function_call: { id: 'fc-3', name: 'list_skills' } }] },
    },
  ];
  expect((await post(SESSIONS, { sessionId: 's', events })).events[1].customField).toBe(1);
  expect(await post('/run', message('s', 'After'))).toMatchObject([{ id: 'e-10' }]);
  expect(gemini.requests[0].contents.map(({ parts }) => Object.keys(parts[0])[0])).toEqual([
    'text',
    'functionCall',
    'functionResponse',
    'text',
  ]);
});

it('names the cause of a bad request', async () => {
  const { ask, post } = await servedWorkspace(files);
  await post(`${SESSIONS}/s`);
  for (const [body, status, detail] of [
    ['{"appName": ', 400, /not valid JSON/],
    [{ appName: 'yard' }, 400, /userId/],
    [message('s', ' '), 400, /empty/],
    [{ ...message('s', ''), newMessage: { parts: [{ fileData: {} }] } }, 400, /newMessage\.parts\[0\]/],
    [`${'['.repeat(5000)}${']'.repeat(5000)}`, 413, /100 levels/],
    [message('s', 'x'.repeat(65 * 1024 * 1024)), 413, /64 MiB/],
  ]) {
    expect(await ask('POST', '/run', body)).toEqual({ status, body: { detail: expect.stringMatching(detail) } });
  }
});
