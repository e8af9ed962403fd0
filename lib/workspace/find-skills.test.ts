import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '@/test/workspace-folder';
import { skillText } from '../../test/skill-files';
import { findSkills, readSkillFolder } from './find-skills';

test('searches dot-folders, but not packages or the resources of a skill', () => {
  const root = folderWith({
    '.agents/a/SKILL.md': skillText('a'),
    '.agents/a/assets/template/SKILL.md': skillText('template'),
    '.agents/a/.DS_Store': '',
    '.agents/a/inner/skill.md': skillText('inner'),
    'b/SKILL.md.txt': skillText('b'),
    'node_modules/c/SKILL.md': skillText('c'),
  });
  const { skills } = findSkills(root);
  expect(skills.map(({ folder, report }) => [folder, report.adk])).toEqual([
    ['.agents/a', true],
    ['.agents/a/inner', true],
    ['b', false],
  ]);
  expect(skills[0].report.files).toEqual(['SKILL.md', 'assets/template/SKILL.md', 'inner/skill.md']);
  expect(readSkillFolder(root, '.agents/a').report).toEqual(skills[0].report);
});

test('follows links only inside the root, also when one is swapped in later', () => {
  const outside = folderWith({ 'SKILL.md': skillText('b'), 'late.md': 'secret' });
  const root = folderWith({
    'a/SKILL.md': skillText('a', '', 'references/ and assets/'),
    'a/references/late.md': 'mine',
    'a/assets/x': '',
    'shared.md': 'shared',
  });
  symlinkSync('../../shared.md', join(root, 'a/assets/in.md'));
  symlinkSync(join(outside, 'late.md'), join(root, 'a/assets/out.md'));
  symlinkSync('..', join(root, 'a/assets/loop'));
  symlinkSync(outside, join(root, 'b'));
  const { skills, problems } = findSkills(root);
  expect(skills[0].skill?.resourcePaths).toEqual(['references/late.md', 'assets/in.md', 'assets/x']);
  expect(skills[0].skill?.readResource('assets/in.md')).toBe('shared');
  expect(skills[0].report.diagnostics.map(({ file }) => file).sort()).toEqual(['assets/loop', 'assets/out.md']);
  expect(problems).toMatchObject([{ path: 'b', code: 'link-not-followed' }]);

  rmSync(join(root, 'a/references'), { recursive: true });
  symlinkSync(outside, join(root, 'a/references'));
  expect(skills[0].skill?.readResource('references/late.md')).toBeUndefined();
  expect(readSkillFolder(root, 'b').report.usable).toBe(false);
});

test.each(['.env', '.npmrc', '.git/config', 'app/.env.local'])('follows no link to the keys in %s', (keys) => {
  const root = folderWith({ 'a/SKILL.md': skillText('a'), 'a/references/x.md': '', [keys]: 'secret' });
  symlinkSync(`../../${keys}`, join(root, 'a/references/notes.md'));
  const [{ skill, report }] = findSkills(root).skills;
  expect(skill?.resourcePaths).toEqual(['references/x.md']);
  expect(report.diagnostics).toContainEqual(expect.objectContaining({ code: 'link-not-followed' }));
});

test('a skill past a limit is a problem, and stops no other', () => {
  const root = folderWith({ 'a/SKILL.md': skillText('a'), 'a/assets/big': '', 'b/SKILL.md': skillText('b') });
  truncateSync(join(root, 'a/assets/big'), 32 * 1024 * 1024);
  expect(findSkills(root)).toMatchObject({
    skills: [{ folder: 'b' }],
    problems: [{ path: 'a', message: expect.stringContaining('32 MiB') }],
  });
});
