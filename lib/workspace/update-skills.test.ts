import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';
import { type FoundSkills, findSkills } from './find-skills';
import { updateSkills } from './update-skills';

const FOLDERS = ['a', 'a/inner', 'a/assets/example', 'group/b', 'group/c'];
const FILES = ['SKILL.md', ...FOLDERS.flatMap((folder) => [`${folder}/SKILL.md`, `${folder}/references/r.md`])];
const change = fc.oneof(
  fc.record({ path: fc.constantFrom(...FILES), writes: fc.constant(true) }),
  fc.record({ path: fc.constantFrom(...FILES, ...FOLDERS, 'group'), writes: fc.constant(false) }),
);
const reports = ({ skills }: FoundSkills) => skills.map(({ folder, report }) => ({ folder, report }));

test('after any changes, the update is what a new search finds', () => {
  fc.assert(
    fc.property(fc.array(fc.array(change, { maxLength: 3 }), { minLength: 3, maxLength: 6 }), (batches) => {
      const root = workspaceFolder();
      let found = findSkills(root);
      for (const [round, batch] of batches.entries()) {
        for (const { path, writes } of batch) {
          if (writes) writeFiles(root, { [path]: skillFile(`round-${round}`) });
          else rmSync(`${root}/${path}`, { recursive: true, force: true });
        }
        found = updateSkills(
          root,
          found,
          batch.map(({ path }) => path),
          {},
        );
        expect(reports(found)).toEqual(reports(findSkills(root)));
      }
    }),
    { seed: 4, numRuns: 60 },
  );
}, 30_000);

test('a skill that comes leaves the others unread', () => {
  const root = workspaceFolder({ 'a/SKILL.md': skillFile('a') });
  const before = findSkills(root);
  writeFiles(root, { 'b/SKILL.md': skillFile('b') });
  const { skills } = updateSkills(root, before, ['b'], {});
  expect(skills).toHaveLength(2);
  expect(skills[0]).toBe(before.skills[0]);
});
