import { expect, it } from 'vitest';
import { writeEvents } from '../mock-server';
import { message, SESSIONS, servedWorkspace, WORKSPACE } from '../rest-client';
import { hasBubblewrap } from '../sandbox';
import { skillFile } from '../workspace-folder';

const CHAT = `${WORKSPACE}/chats/u/s`;
const DONE = [{ text: 'Done.' }];

/** Each is bounded, so that it would do no harm if its guard failed. */
const SCRIPTS = {
  loops: ['print("begun")\nwhile True: pass', { stdout: 'begun\n', stderr: /timed out: its limit is 4 seconds/ }],
  'fills-memory': ['import time\nkept = [b"x" * (10 << 20) for _ in range(45)]\ntime.sleep(9)', { stderr: /memory/i }],
  'fills-the-disk': [
    'import time\nfor n in range(20): open(str(n), "wb").write(bytes(1 << 20))\ntime.sleep(9)',
    { stderr: /disk limit/ },
  ],
  'prints-50-mb': ['for _ in range(50): print("x" * 999_999)', { stdout: /^x{100000}\n\[cut here: 49900000 more/ }],
  ...(hasBubblewrap && {
    forks: [
      'import os, time\nfor _ in range(7): os.fork()\ntime.sleep(9)',
      { warning: /refused a process.*--max-processes/ },
    ],
  }),
};

it.each(Object.entries(SCRIPTS))(
  'names the cause when a script %s, and the chat goes on',
  async (_, [source, said]) => {
    const files = {
      'agent.yaml': 'toolset: {script_timeout: 4}',
      'a/SKILL.md': skillFile('a'),
      'a/scripts/x.py': source,
    };
    const run = [{ functionCall: { name: 'run_skill_script', args: { skill_name: 'a', file_path: 'x.py' } } }];
    const caps = ['--max-memory', '200', '--max-scratch', '8', '--max-processes', '16'];
    const { post, get } = await servedWorkspace(files, ({ contents }) => (contents.length === 1 ? run : DONE), caps);
    await post(`${SESSIONS}/s`);
    for (const prompt of ['Go', 'Again'])
      expect((await post('/run', message('s', prompt))).at(-1).content.parts).toEqual(DONE);
    const { event, notes } = (await get(CHAT)).entries[2];
    const shown = { ...event.content.parts[0].functionResponse.response, warning: notes.calls['fc-1'].warnings?.[0] };
    for (const [field, pattern] of Object.entries(said)) expect(shown[field]).toMatch(pattern);
  },
);

const half = (response, text = 'Half') =>
  writeEvents(response, [{ candidates: [{ content: { role: 'model', parts: [{ text }] } }] }]);

function withoutEnd(response): void {
  const more = () => response.destroyed || half(response, 'x'.repeat(100_000)).write('', more);
  more();
}

it.each([
  ['cuts its stream', 'REPLY_CUT_SHORT', (response) => half(response).socket.end()],
  ['sends what is not JSON', 'MALFORMED_REPLY', (response) => writeEvents(half(response), ['{"a']).end()],
  ['never stops talking', 'REPLY_TOO_LONG', withoutEnd],
  ['hangs, and is stopped', 'STOPPED', half],
])('names the cause when the model %s, and the chat goes on', async (_, errorCode, fault) => {
  const model = ({ contents }) => (contents.at(-1).parts.at(-1).text === 'Again' ? DONE : fault);
  const { post, get, listen } = await servedWorkspace({ 'a/SKILL.md': skillFile('a') }, model);
  await post(`${SESSIONS}/s`);
  const turn = await listen('POST', '/run_sse', message('s', 'Go', { streaming: true }));
  if (errorCode === 'STOPPED') {
    await expect.poll(() => turn.messages).toMatchObject([{ partial: true }]);
    await post(`${CHAT}/stop`);
  }
  await turn.ended;
  const events = (await get(CHAT)).entries.map(({ event }) => event);
  expect(events[0].content.parts).toEqual([{ text: 'Go' }]);
  expect(events.at(-1)).toMatchObject({ errorCode, errorMessage: expect.any(String) });
  expect((await post('/run', message('s', 'Again')))[0].content.parts).toEqual(DONE);
});
