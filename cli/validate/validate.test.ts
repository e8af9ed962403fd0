import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { filesIn, skillText } from '@/test/skill-files';
import { folderWith } from '@/test/workspace-folder';
import { exportSkill } from '../export';
import { type ValidateFlags, validate } from './validate';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

async function run(path: string, flags: ValidateFlags = {}, onGitHub = false) {
  vi.stubEnv('GITHUB_ACTIONS', String(onGitHub));
  let output = '';
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => {
    output += text;
    return true;
  });
  await validate([path], flags);
  return { output, status: process.exitCode };
}

test('shows the line, and passes no escape code on', async () => {
  const { output, status } = await run(folderWith({ 'a/SKILL.md': skillText('a', 'license: a: b\nx: \x1b[2J\x9b\n') }));
  expect(status).toBe(1);
  expect(output).toContain('a/SKILL.md:4:10 yaml-needs-quotes');
  expect(output).toContain('4 │ license: a: b\n      │          ^^^^\n');
  expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('annotates under GitHub Actions, where a skill cannot issue commands', async () => {
  const root = folderWith({ 'x,y/a/SKILL.md': skillText('a', '100%: b\n') });
  vi.stubEnv('GITHUB_WORKSPACE', root);
  const { output } = await run(root, {}, true);
  expect(output).toMatch(/^::stop-commands::(\S+)\n.*\n::\1::\n/s);
  expect(output).toContain(
    '::error file=x%2Cy/a/SKILL.md,line=4,endLine=4,col=1,endColumn=5,title=unknown-field::"100%25"',
  );
});

test('--fix keeps line ends and the mode', async () => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  const root = folderWith({
    'a/SKILL.md.txt': Buffer.from(`\uFEFF${crlf(skillText('a', 'license: 2\n'))}`, 'utf16le'),
  });
  chmodSync(join(root, 'a/SKILL.md.txt'), 0o640);
  expect((await run(root, { fix: true })).status).toBe(0);
  expect(filesIn(root)).toEqual({ 'a/SKILL.md': crlf(skillText('a', 'license: "2"\n')) });
  expect(statSync(join(root, 'a/SKILL.md')).mode & 0o777).toBe(0o640);
});

test('an exported package validates, and does not hold an earlier one', async () => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const root = folderWith({ 'SKILL.md': skillText('a') });
  const out = join(root, 'a.zip');
  exportSkill(root, { format: 'zip', out });
  const first = readFileSync(out);
  exportSkill(root, { format: 'zip', out: root });
  expect(readFileSync(out)).toEqual(first);
  const { output, status } = await run(out, { json: true });
  expect([status, JSON.parse(output)]).toMatchObject([
    0,
    { skills: [{ path: out, files: ['SKILL.md'] }], problems: [] },
  ]);
});
