import { expect, it } from 'vitest';
import { runSkillyard } from '@/test/skillyard-process';
import { workspaceFolder } from '@/test/workspace-folder';

it('says what it found, and never prints a key', async () => {
  const { code, stdout } = await runSkillyard(['doctor'], {
    SKILLYARD_HOME: workspaceFolder(),
    GEMINI_API_KEY: 'key-7c1e',
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(/✓ Python +3\.\d+.*✓ bash +\d.*✓ Gemini +a key from the environment.*set ANTHROPIC_API_KEY/s);
  expect(stdout).not.toContain('key-7c1e');
});

it('says how to get the sandbox on a machine with only Node', async () => {
  const { code, stdout } = await runSkillyard(['doctor'], {
    SKILLYARD_HOME: workspaceFolder(),
    PATH: workspaceFolder(),
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(/- Sandbox +WebAssembly.*install.*✓ Python +3\.\d+.*built in/s);
});

it('exits with 1 when the data folder cannot be used', async () => {
  const { code, stdout } = await runSkillyard(['doctor'], { SKILLYARD_HOME: `${workspaceFolder({ file: '' })}/file` });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/✗ Data folder +Cannot write/)]);
});
