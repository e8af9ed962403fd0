import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Asked, list, load, readRequest, reply } from '@/test/eval-model';
import { type GeminiReply, geminiError, startMockGemini } from '@/test/mock-gemini';
import { runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { type Files, skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';

/** The agent loads the skill if it is offered, and answers with its instructions. */
async function setUp(
  evals: object[],
  other: (asked: Asked) => GeminiReply | undefined = () => undefined,
  files: Files = {},
  pathsToRead: string[] = [],
) {
  const folder = workspaceFolder({
    'tides/SKILL.md': skillFile('tides', 'High at six.'),
    'tides/evals/evals.json': JSON.stringify({ evals }),
    ...files,
  });
  const mock = await startMockGemini((body) => {
    const asked = readRequest(body);
    const reads = pathsToRead.map((file) => ({
      functionCall: { name: 'ReadFile', args: { path: `skills/tides/${file}` } },
    }));
    if (asked.role === 'agent' && !asked.catalogue) return [...list(), ...reads];
    return (
      other(asked) ??
      (asked.catalogue?.includes('tides') && asked.loaded.length === 0
        ? load('tides')
        : reply(asked.loaded[0] ?? 'No idea.'))
    );
  });
  onTestFinished(mock.close);
  const out = path.join(folder, '../out');
  const env = { SKILLYARD_HOME: path.join(folder, '../home'), GOOGLE_API_KEY: 'key', GOOGLE_GEMINI_BASE_URL: mock.url };
  const run = (...args: string[]) =>
    runSkillyard(['eval', `${folder}/tides`, '--out', out, '--runs', '2', ...args], env);
  const read = (file: string) => JSON.parse(readFileSync(path.join(out, file), 'utf8'));
  return { folder, out, mock, run, read };
}

const six = { id: 1, prompt: 'Tides?', checks: [{ type: 'contains', text: 'AT SIX' }] };
const judgeBySix = ({ role, prompt }: Asked) =>
  role === 'judge'
    ? reply(
        `\`\`\`json\n${JSON.stringify({ verdicts: [{ number: 1, passed: prompt.includes('at six'), evidence: 'Read it.' }] })}\n\`\`\``,
      )
    : undefined;

test.each([
  ['expectations', 'expectations', '+1.00'],
  ['assertions', 'assertion_results', 1],
])('a file with %s gets the results of its dialect', async (key, listKey, delta) => {
  const { run, read } = await setUp([{ ...six, [key]: ['Gives a time'] }], judgeBySix);
  expect((await run()).code).toBe(0);
  expect(read('eval-1/with_skill/run-2/grading.json')).toMatchObject({
    [listKey]: [
      { text: 'The answer contains "AT SIX"', passed: true, evidence: '"High at six."' },
      { text: 'Gives a time', passed: true, evidence: 'Read it.' },
    ],
    summary: { passed: 2, failed: 0, total: 2, pass_rate: 1 },
  });
  expect(read('eval-1/without_skill/run-1/timing.json')).toMatchObject({
    total_tokens: 30,
    duration_ms: expect.any(Number),
  });
  const { runs, run_summary, notes } = read('benchmark.json');
  expect(runs).toHaveLength(4);
  expect(run_summary).toMatchObject({
    with_skill: { pass_rate: { mean: 1, stddev: 0, min: 1, max: 1 }, tokens: { mean: 45 } },
    without_skill: { pass_rate: { mean: 0 } },
    delta: { pass_rate: delta },
  });
  expect(notes[0]).toContain('gemini-flash-latest at 127.0.0.1');
});

test('each kind of check passes and fails on what the run did', async () => {
  const key = '_adk_activated_skill_skills_agent';
  const checks = [
    [{ type: 'tool_called', tool: 'load_skill', args: { skill_name: 'tides' } }, true],
    [{ type: 'tool_called', tool: 'load_skill', args: { skill_name: 'other' } }, false],
    [{ type: 'tool_not_called', tool: 'run_skill_script' }, true],
    [{ type: 'tool_not_called', tool: 'list_skills' }, false],
    [{ type: 'tool_order', tools: ['list_skills', 'load_skill'] }, true],
    [{ type: 'tool_order', tools: ['load_skill', 'list_skills'] }, false],
    [{ type: 'not_contains', text: 'at\u00a0six' }, false],
    [{ type: 'matches', pattern: '^High' }, true],
    [{ type: 'file_made', path: '*.svg' }, false],
    [{ type: 'state', key, equals: ['tides'] }, true],
    [{ type: 'state', key: 'constructor' }, false],
  ];
  const { run, read, mock } = await setUp([{ ...six, checks: checks.map(([check]) => check) }]);
  expect((await run('--runs', '1')).code).toBe(1);
  expect(read('eval-1/with_skill/run-1/grading.json').expectations.map(({ passed }) => passed)).toEqual(
    checks.map(([, passed]) => passed),
  );
  expect(mock.requests.map((body) => readRequest(body).role)).not.toContain('judge');
});

test('what cannot be judged is said to be so, and a retry asks only the judge again', async () => {
  let isWell = false;
  const { run, read, mock } = await setUp([{ ...six, expectations: ['Gives a time', 'Is forgotten'] }], (asked) =>
    asked.role === 'judge' && !isWell ? reply('Looks fine to me!') : judgeBySix(asked),
  );
  expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining('2 passed, 0 failed, 4 not judged') });
  isWell = true;
  mock.requests.length = 0;
  await run('--retry-errors');
  expect(mock.requests.map((body) => readRequest(body).role)).toEqual(Array(4).fill('judge'));
  expect(read('eval-1/with_skill/run-1/grading.json')).toMatchObject({
    expectations: [
      { passed: true },
      { passed: true },
      { passed: false, judged: false, evidence: 'Not judged. The judge left this statement out.' },
    ],
    summary: { passed: 2, failed: 0, unjudged: 1, total: 3 },
  });
});

test('a run that breaks off passes nothing, not even a check of what must not happen', async () => {
  const { run, read, out } = await setUp([{ ...six, checks: [{ type: 'not_contains', text: 'x' }] }], () =>
    geminiError(400, 'INVALID_ARGUMENT', 'No.'),
  );
  expect((await run('--junit', `${out}/junit.xml`)).code).toBe(1);
  expect(read('benchmark.json').runs[0].result).toMatchObject({ passed: 0, errors: 1 });
  expect(readFileSync(`${out}/junit.xml`, 'utf8')).toContain('errors="1"');
});

test('a pattern that never ends is not judged', async () => {
  const { run } = await setUp([{ ...six, checks: [{ type: 'matches', pattern: '(a+)+b' }] }], () =>
    reply('a'.repeat(60)),
  );
  expect((await run('--runs', '1')).stdout).toContain('The pattern took more than a second');
});

test('an earlier version is the baseline, and no run of last time stays in the folder', async () => {
  const { run, read, folder, out } = await setUp([six], undefined, {
    'old/SKILL.md': skillFile('tides', 'At six, they say.'),
  });
  await run();
  writeFiles(folder, { 'tides/SKILL.md': skillFile('tides', 'High at nine.') });
  for (const against of ['previous', `${folder}/old`]) {
    await run('--against', against);
    expect(read('benchmark.json').run_summary).toMatchObject({
      new_skill: { pass_rate: { mean: 0 } },
      old_skill: { pass_rate: { mean: 1 } },
      delta: { pass_rate: '-1.00' },
    });
  }
  expect(existsSync(`${out}/eval-1/with_skill`)).toBe(false);
});

test("the file tools reach all of an earlier version, and none of the skill's tests", async () => {
  const { run, folder, mock } = await setUp(
    [six],
    undefined,
    { 'agent.yaml': 'environment_tools: true\n', 'tides/notes.md': 'Old note' },
    ['notes.md', 'evals/evals.json'],
  );
  await run('--runs', '1');
  writeFiles(folder, { 'tides/notes.md': 'New note' });
  await run('--runs', '1', '--against', 'previous');
  const seen = JSON.stringify(mock.requests.slice(-6));
  expect(seen).toMatch(/Old note.*New note|New note.*Old note/);
  expect(JSON.stringify(mock.requests)).not.toContain('AT SIX');
});

test('a skill that the model passes over is reported, and can be forced', async () => {
  const { run } = await setUp([six], ({ loaded }) => reply(loaded[0] ?? 'No idea.'));
  expect((await run()).stdout).toContain('offered but not loaded in 2 of 2 runs');
  expect((await run('--force-load')).code).toBe(0);
});

test("a case's files reach the model and the judge, and only those in the skill can be named", async () => {
  const { run, mock, folder } = await setUp(
    [{ ...six, files: ['evals/ports.csv'], expectations: ['Uses the file'] }],
    undefined,
    {
      'tides/evals/ports.csv': 'Wick,4',
      'secret.txt': 'x',
    },
  );
  await run();
  expect(mock.requests.every((body) => JSON.stringify(body).includes('Wick,4'))).toBe(true);
  writeFiles(folder, { 'tides/evals/evals.json': JSON.stringify({ evals: [{ ...six, files: ['../secret.txt'] }] }) });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('names the file ../secret.txt') });
});

test("an ADK evalset runs turn by turn, and the model's extra listing does no harm", async () => {
  const turns = [
    {
      query: 'Tides?',
      reference: 'High at six',
      expected_tool_use: [{ tool_name: 'load_skill', tool_input: { skill_name: 'tides' } }],
    },
    { query: 'Again?', reference: 'high at six.', expected_tool_use: [] },
  ];
  const { run, read, folder } = await setUp([], undefined, { 'tides.test.json': JSON.stringify(turns) });
  expect((await run('--set', `${folder}/tides.test.json`)).code).toBe(0);
  expect(read('benchmark.json').run_summary.delta.pass_rate).toBe('+1.00');
});

test("another tool's results are never overwritten", async () => {
  const { run, out, mock } = await setUp([six]);
  writeFiles(out, { 'eval-1/with_skill/run-1/grading.json': '{}' });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('was not written by Skillyard') });
  expect(mock.requests).toEqual([]);
});

test('a sample makes its file in the sandbox, and the simulator judges nothing', async () => {
  const out = workspaceFolder();
  const { stdout } = await runSkillyard(['eval', `${SAMPLES}/bar-chart`, '--out', out, '--runs', '1'], {
    SKILLYARD_HOME: `${out}/../home`,
  });
  expect(stdout).toContain('3 passed, 0 failed, 1 not judged');
  expect(readFileSync(`${out}/eval-1/with_skill/run-1/outputs/chart.svg`, 'utf8')).toContain('<svg');
  expect(JSON.parse(readFileSync(`${out}/benchmark.json`, 'utf8')).notes[0]).toContain('the simulator');
});

test('in a comparison with the simulator, the language model judges', async () => {
  const { run } = await setUp([{ id: 1, prompt: 'When are the tides?', expectations: ['It gives a time'] }]);
  const { stdout } = await run('--model', 'simulator', '--compare', 'gemini-x');
  expect(stdout).toMatch(/with the simulator .*, judged by gemini-x/);
});
