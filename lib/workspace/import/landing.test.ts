import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { expect, it } from 'vitest';
import { workspaceFolder } from '@/test/workspace-folder';
import { finishLanding } from './landing';

const landing = {
  scratch: '.draft',
  renames: [
    { from: 'a', to: '.draft/old-0' },
    { from: '.draft/0', to: 'a' },
    { from: '.draft/1', to: 'b' },
  ],
  config: { file: 'agent.yaml', arrivals: [{ folder: 'a', replaces: 'a' }, { folder: 'b' }] },
};

it.each([0, 1, 2, 3])('finishes an import that died after %i renames, and only once', (done) => {
  const root = workspaceFolder({
    'agent.yaml': 'skills:\n  - a\n',
    'a/SKILL.md': 'old',
    '.draft/0/SKILL.md': 'new a',
    '.draft/1/SKILL.md': 'new b',
  });
  for (const { from, to } of landing.renames.slice(0, done)) renameSync(`${root}/${from}`, `${root}/${to}`);
  finishLanding(root, landing);
  finishLanding(root, landing);
  expect(readdirSync(root).sort()).toEqual(['a', 'agent.yaml', 'b']);
  expect(['a/SKILL.md', 'b/SKILL.md', 'agent.yaml'].map((file) => readFileSync(`${root}/${file}`, 'utf8'))).toEqual([
    'new a',
    'new b',
    'skills:\n  - a\n  - b\n',
  ]);
});
