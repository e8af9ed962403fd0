import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { callsOf } from '@/lib/trace/event';
import { geminiError, startMockGemini } from '@/test/mock-gemini';
import { playSamples, SAMPLE_PATHS } from '@/test/mock-samples';
import { COMMAND, runSkillyard, SAMPLES } from '@/test/skillyard-process';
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

it('keeps the earlier trace when it is stopped', async () => {
  const earlier = '{"events": []}';
  const folder = workspaceFolder({ 'tests/a.json': earlier });
  const out = `${folder}/tests/a.json`;
  const env = await withGemini(() => new Promise(() => child.kill('SIGINT')));
  const child = spawn(process.execPath, [COMMAND, 'run', folder, '--prompt', 'Hi', '--out', out], { env });
  expect((await once(child, 'exit'))[0]).toBe(2);
  expect(readFileSync(out, 'utf8')).toBe(earlier);
});
