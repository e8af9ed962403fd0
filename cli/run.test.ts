import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { callsOf } from '@/lib/trace/event';
import { geminiError, startMockGemini } from '@/test/mock-gemini';
import { playSamples, SAMPLE_PATHS } from '@/test/mock-samples';
import { runSkillyard, SAMPLES } from '@/test/skillyard-process';
import { skillFile, workspaceFolder } from '@/test/workspace-folder';

async function withGemini(reply) {
  const gemini = await startMockGemini(reply);
  onTestFinished(() => gemini.close());
  return { SKILLYARD_HOME: workspaceFolder(), GOOGLE_API_KEY: 'test-key', GOOGLE_GEMINI_BASE_URL: gemini.url };
}

describe.each(['the simulator', 'Gemini'])('on %s', (model) => {
  it.each(Object.entries(SAMPLE_PATHS))('plays "%s"', async (prompt, path) => {
    const variables = model === 'Gemini' ? await withGemini(playSamples) : { SKILLYARD_HOME: workspaceFolder() };
    const out = `${variables.SKILLYARD_HOME}/traces/run.json`;
    const { code, stdout, stderr } = await runSkillyard(['run', SAMPLES, '--prompt', prompt, '--out', out], variables);
    expect(code).toBe(0);
    expect(stderr.includes('no language model')).toBe(model === 'the simulator');
    expect(stdout).toContain(`_adk_activated_skill_skills_agent + ${path[1].args.skill_name}`);
    const trace = readFileSync(out, 'utf8');
    expect(JSON.parse(trace).events.flatMap((event) => callsOf(event.content))).toMatchObject(path);
    expect(trace).not.toMatch(/"error/);
    expect(trace.includes('thoughtSignature')).toBe(model === 'Gemini');
  });
});

it('passes no escape codes to the terminal', async () => {
  const variables = await withGemini(() => [{ text: 'a\x1b]0;title\x07b\x1b[2Jc\x9b1md\re' }]);
  const { stdout } = await runSkillyard(['run', workspaceFolder(), '--prompt', 'Hi'], variables);
  expect(stdout).toContain('abcd\uFFFDe');
});

it('exits with 1 after a model error, and plays the next prompt', async () => {
  const replies = [geminiError(404, 'NOT_FOUND', 'No such model'), [{ text: 'Better.' }]];
  const variables = await withGemini(() => replies.shift());
  const folder = workspaceFolder({ 'a/SKILL.md': skillFile('a'), 'b/SKILL.md': 'broken' });
  const result = await runSkillyard(['run', folder, '--prompt', '- One', '--prompt', 'Two'], variables);
  expect(result).toEqual({
    code: 1,
    stdout: expect.stringMatching(/- One.*gemini-flash-latest.*Better\./s),
    stderr: expect.stringContaining('b is left out'),
  });
});

it.each([
  [['run', 'no-such-folder', '--prompt', 'Hi'], 'There is no folder no-such-folder'],
  [['run', SAMPLES], '--prompt'],
  [['valdate', SAMPLES], '"valdate" is not a command'],
  [['run', SAMPLES, '--prompt', 'Hi', '--max-model-calls', 'ten'], 'whole number'],
  [['run', SAMPLES, '--prompt', 'Hi', '--model', 'gemini-x'], 'GOOGLE_API_KEY'],
])('exits with 2 when it cannot run: %j', async (args, cause) => {
  expect(await runSkillyard(args, { SKILLYARD_HOME: workspaceFolder() })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
