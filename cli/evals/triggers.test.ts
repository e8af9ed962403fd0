import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { type Asked, list, load, readRequest, reply, triggerSet } from '@/test/eval-model';
import { type GeminiReply, geminiError, startMockGemini } from '@/test/mock-gemini';
import { COMMAND, runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { skillFile, workspaceFolder } from '@/test/workspace-folder';

const refusal = geminiError(400, 'INVALID_ARGUMENT', 'No.');
const rateLimit = geminiError(429, 'RESOURCE_EXHAUSTED', 'Slow down.', [
  { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '0.02s' },
]);

/** `choose` answers once the model has listed the skills. `times` counts its answers to that prompt, from 0. */
async function setUp(
  set: string,
  choose: (asked: Asked, times: number, path: string) => GeminiReply | Promise<GeminiReply>,
) {
  const folder = workspaceFolder({
    'tides/SKILL.md': skillFile('tides'),
    'berths/SKILL.md': skillFile('berths'),
    'tides/evals/eval_set.json': set,
  });
  const times = new Map<string, number>();
  const mock = await startMockGemini((body, call) => {
    const asked = readRequest(body);
    if (asked.role === 'agent' && !asked.catalogue) return list();
    const count = times.get(asked.prompt) ?? 0;
    if (asked.loaded.length === 0) times.set(asked.prompt, count + 1);
    return choose(asked, count, call.path);
  });
  onTestFinished(mock.close);
  const env = { SKILLYARD_HOME: path.join(folder, '../home'), GOOGLE_API_KEY: 'key', GOOGLE_GEMINI_BASE_URL: mock.url };
  const run = (...args: string[]) => runSkillyard(['triggers', folder, '--skill', 'tides', ...args], env);
  const json = async (...args: string[]) => JSON.parse((await run('--json', ...args)).stdout);
  return { folder, mock, run, json, env };
}

test('every count and interval follows what the model did', async () => {
  const { run, json, mock } = await setUp(
    triggerSet(['always', 'half', 'stolen', 'second', '/tides is only text'], ['never', 'wrongly', 'broken']),
    ({ prompt, loaded }, times) => {
      if (prompt === 'second') return load(loaded.length > 0 ? 'tides' : 'berths');
      if (loaded.length > 0) return reply('Done.');
      if (prompt === 'broken' && times % 4 === 0) return refusal;
      if (prompt === 'stolen') return load('berths');
      const triggers =
        prompt === 'always' || (prompt === 'half' && times % 2 === 0) || (prompt === 'wrongly' && times % 4 > 0);
      return triggers ? load('tides') : reply('I know.');
    },
  );
  const { queries, precision, recall, model } = await json('--runs', '4');
  const row = (
    query: string,
    should_trigger: boolean,
    triggered: number,
    errors: number,
    winners: object,
    passed: boolean,
  ) => ({ query, should_trigger, runs: 4, triggered, errors, winners, passed });
  expect(queries).toEqual([
    row('always', true, 4, 0, { tides: 4 }, true),
    row('half', true, 2, 0, { tides: 2 }, true),
    row('stolen', true, 0, 0, { berths: 4 }, false),
    row('second', true, 4, 0, { tides: 4 }, true),
    row('/tides is only text', true, 0, 0, {}, false),
    row('never', false, 0, 0, {}, true),
    row('wrongly', false, 3, 0, { tides: 3 }, false),
    row('broken', false, 0, 1, {}, false),
  ]);
  expect(model).toBe('gemini-flash-latest');
  expect(precision).toMatchObject({ k: 10, n: 13, low: expect.closeTo(0.4974, 4), high: expect.closeTo(0.9182, 4) });
  expect(recall).toMatchObject({ k: 10, n: 20, low: expect.closeTo(0.2993, 4), high: expect.closeTo(0.7007, 4) });
  // Two calls a run, and a third only where another skill was loaded first.
  expect(mock.requests).toHaveLength(32 * 2 + 8);

  const { code, stdout, stderr } = await run('--runs', '4');
  expect(code).toBe(1);
  expect(stderr).toContain(`32 runs, about 64 model calls, with gemini-flash-latest at ${new URL(mock.url).host}`);
  expect(stdout).toMatch(/FAIL +0 of 4 +stolen +\(berths won 4\)/);
  expect(stdout).toContain('1 error: Gemini refused the request');
});

test('a rate limit is waited out, for longer than a chat would, and a daily quota is not', async () => {
  const daily = geminiError(429, 'RESOURCE_EXHAUSTED', 'Requests per day.');
  const { json, mock } = await setUp(triggerSet(['limited', 'daily']), ({ prompt }, times) =>
    prompt === 'daily' ? daily : times < 9 ? rateLimit : load('tides'),
  );
  expect((await json('--runs', '1')).queries).toMatchObject([
    { triggered: 1, errors: 0 },
    { triggered: 0, errors: 1 },
  ]);
  expect(mock.requests).toHaveLength(2 + 10 + 1);
});

test('a rate limit that never lifts ends as an error', async () => {
  const { json } = await setUp(triggerSet([], ['limited']), () => rateLimit);
  expect((await json()).queries).toMatchObject([{ errors: 3, passed: false }]);
});

test('no more runs go at once than --jobs allows', async () => {
  let [now, most] = [0, 0];
  const { run } = await setUp(triggerSet(['a', 'b', 'c']), async () => {
    most = Math.max(most, ++now);
    await expect.poll(() => most).toBeGreaterThanOrEqual(4);
    await sleep(20);
    now--;
    return load('tides');
  });
  expect((await run('--jobs', '4')).code).toBe(0);
  expect(most).toBe(4);
});

test('--retry-errors pays only for the runs that broke, and a change shows as worse', async () => {
  let mood = 'flaky';
  const { run, mock } = await setUp(triggerSet(['a', 'b']), ({ prompt }) => {
    if (prompt === 'b' && mood !== 'well') return mood === 'flaky' ? refusal : reply('No.');
    return load('tides');
  });
  await run();
  mood = 'well';
  mock.requests.length = 0;
  expect((await run('--retry-errors')).code).toBe(0);
  expect(mock.requests).toHaveLength(3 * 2);
  mood = 'unwilling';
  expect((await run()).stdout).toContain('Worse than last time (100%)');
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'after %s, the same command plays only the runs that are left',
  async (signal) => {
    let isStuck = true;
    const { json, mock, folder, env } = await setUp(triggerSet(['a', 'b']), ({ prompt }, _times, path) =>
      isStuck && prompt === 'b' && path.includes('/second:') ? () => {} : load('tides'),
    );
    const flags = ['--runs', '1', '--jobs', '1', '--model', 'first', '--compare', 'second'];
    const child = spawn(process.execPath, [COMMAND, 'triggers', folder, ...flags], { env });
    await expect.poll(() => mock.requests.length).toBe(8);
    child.kill(signal);
    await once(child, 'exit');
    isStuck = false;
    mock.requests.length = 0;
    expect(await json(...flags)).toMatchObject(Array(2).fill({ queries: Array(2).fill({ runs: 1, triggered: 1 }) }));
    expect(mock.requests.map((body) => readRequest(body).prompt)).toEqual(['b', 'b']);
    await json(...flags);
    expect(mock.requests).toHaveLength(2 + 8);
  },
);

test('shards share the prompts out, and JUnit tells failures from errors', async () => {
  const { run, json, folder } = await setUp(triggerSet(['<a>', 'b', 'c']), ({ prompt }) =>
    prompt === 'c' ? refusal : reply('No.'),
  );
  expect((await json('--shard', '2/2')).queries).toMatchObject([{ query: 'b' }]);
  expect(await run('--shard', '4/4')).toMatchObject({ code: 0 });
  await run('--shard', '1/2', '--junit', `${folder}/out.xml`);
  expect(readFileSync(`${folder}/out.xml`, 'utf8')).toMatch(
    /tests="2" failures="1" errors="1"[\s\S]*Should load: &#60;a&#62;/,
  );
});

test('models are compared in one table', async () => {
  const { run } = await setUp(triggerSet(['a']), (_asked, _times, path) =>
    path.includes('/good:') ? load('tides') : reply('No.'),
  );
  const { stdout } = await run('--model', 'good', '--compare', 'poor');
  expect(stdout).toMatch(/tides +good at \S+ +1 of 1 .*\n +tides +poor at \S+ +0 of 1 /);
});

test('a rewrite never sees a held-out prompt, stays within the limit, and writes nothing', async () => {
  const prompts = Array.from({ length: 10 }, (_, n) => `${n < 5 ? 'ebb' : 'other'} #${n}`);
  const { json, mock, folder } = await setUp(
    triggerSet(prompts.slice(0, 5), prompts.slice(5)),
    ({ role, prompt, catalogue }, times) => {
      if (role === 'rewrite') return reply({ description: times === 0 ? 'x'.repeat(1025) : 'Use for the ebb.' });
      return prompt.startsWith('ebb') && catalogue?.includes('the ebb') ? load('tides') : reply('No.');
    },
  );
  expect(await json('--improve', '--runs', '1')).toMatchObject({
    best: 'Use for the ebb.',
    descriptions: [
      { held_out: { k: 2, n: 4 }, training: { k: 3, n: 6 } },
      { held_out: { k: 4, n: 4 }, training: { k: 6, n: 6 } },
    ],
  });
  const shown = JSON.stringify(mock.requests.filter((body) => readRequest(body).role === 'rewrite'));
  expect(prompts.filter((prompt) => shown.includes(prompt))).toHaveLength(3);
  expect(readFileSync(`${folder}/tides/SKILL.md`, 'utf8')).toBe(skillFile('tides'));
});

test.each([
  [['--skill', 'tide'], 'There is no skill named "tide"'],
  [['--set', 'missing.json'], 'There is no file missing.json'],
  [['--improve', '--model', 'simulator'], 'The simulator cannot rewrite'],
  [['--compare', 'openai/gpt'], 'needs an API key'],
])('%j is refused before any call', async (args, cause) => {
  const { run, mock } = await setUp(triggerSet(['a']), () => reply('No.'));
  expect(await run(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(mock.requests).toEqual([]);
});

test("the samples' sets run together, under the simulator's own name", async () => {
  const { stdout } = await runSkillyard(['triggers', SAMPLES, '--runs', '1'], { SKILLYARD_HOME: workspaceFolder() });
  expect(stdout).toContain('weather-skill with the simulator (fixed rules, no language model)');
  expect(stdout).toMatch(/Meant for +support-hours-skill +weather-skill/);
  expect(stdout).not.toContain('ERROR');
});
