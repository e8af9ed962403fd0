import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Files, folderWith } from '@/test/workspace-folder';
import { filesIn, skillText, uploadsOf, zipOf } from '../../../test/skill-files';
import { packSkill } from '../export/pack-skill';
import { packableFolder } from '../export/packable-folder';
import { readWorkspace } from '../workspace';
import { type CommitTask, commitImport } from './commit';
import { destinationOf } from './destination';
import { planImport } from './plan';
import { type StagedImport, stageImport } from './stage';
import type { ClashChoice } from './types';

async function stage(files: Files) {
  const staged = await stageImport({ uploads: uploadsOf(files) });
  onTestFinished(staged.discard);
  return staged;
}
const into = (root: string) => destinationOf(readWorkspace(root));
const commit = (staged: StagedImport, root: string, onClash?: ClashChoice, task: CommitTask = {}) =>
  commitImport(
    staged,
    staged.skills.map(({ id }) => ({ id, onClash })),
    into(root),
    task,
  );

test('sorts a drop into folders, archives and lone files, each judged in a folder of its own name', async () => {
  const staged = await stage({
    'repo-main/SKILL.md': skillText('repo'),
    'repo-main/assets/kept.zip': 'not opened',
    'pack.skill': zipOf({ 'a/SKILL.md': skillText('a'), '__MACOSX/a/._SKILL.md': '' }),
    'SKILL (1).md': skillText('b'),
    'photo.png': 'x',
  });
  expect(planImport(staged)).toMatchObject([
    { path: 'repo-main', folder: 'repo', adk: true, files: ['SKILL.md', 'assets/kept.zip'] },
    { path: 'pack.skill/a', folder: 'a', files: ['SKILL.md'] },
    { path: 'SKILL (1).md', folder: 'b', spec: true },
  ]);
  expect(staged.problems).toMatchObject([{ path: 'photo.png' }]);
});

test('takes pasted text out of its code fence, and a hostile name no further than a folder', async () => {
  const staged = await stageImport({ text: `\n\`\`\`markdown\n${skillText('../../up')}\`\`\`\n` });
  onTestFinished(staged.discard);
  const root = folderWith();
  await commit(staged, root);
  expect(filesIn(root)).toEqual({ 'up/SKILL.md': skillText('../../up') });
});

describe('archives', () => {
  const good = { 'a/SKILL.md': skillText('a') };
  const patched = (offset: number, value: number) => {
    const zip = zipOf({ ...good, 'a/x': 'x'.repeat(5000) });
    zip.writeUInt32LE(value, zip.lastIndexOf('PK\x01\x02') + offset);
    return zip;
  };
  test.each([
    ['climbs out', () => zipOf({ ...good, 'a/../../x': '' }), /leads outside/],
    ['has a drive', () => zipOf({ ...good, 'C:\\x': '' }), /leads outside/],
    ['has a path twice', () => zipOf({ ...good, 'a/./SKILL.md': '' }), /twice/],
    ['has a file for a folder', () => zipOf({ ...good, 'a/SKILL.md/x': '' }), /twice/],
    ['is cut short', () => zipOf(good).subarray(0, 60), /damaged/],
    ['fails a checksum', () => patched(16, 1), /checksum/],
    ['understates a size', () => patched(24, 10), /damaged/],
    ['declares too much', () => patched(24, 300 * 2 ** 20), /256 MiB/],
    ['holds too large a skill', () => patched(24, 33 * 2 ** 20), /32 MiB/],
    [
      'has too many entries',
      () => zipOf(Object.fromEntries(Array.from({ length: 10_001 }, (_, n) => [`f${n}`, '']))),
      /10,000/,
    ],
  ])('refuses one that %s', async (_, make, message) => {
    expect(await stage({ 'p.zip': make() })).toMatchObject({
      skills: [],
      problems: [{ message: expect.stringMatching(message) }],
    });
  });

  test('copies what a link inside leads to, and leaves out the rest', async () => {
    const links = { 'a/references': '../shared', 'a/out': '../../x', 'a/root': '/x', 'a/loop': '.', mirror: 'a' };
    const modes = Object.fromEntries(Object.keys(links).map((path) => [path, 0o120777]));
    const root = folderWith();
    const staged = await stage({ 'p.zip': zipOf({ ...good, 'shared/s.md': 'shared', ...links }, modes) });
    await commit(staged, root);
    expect(filesIn(root)).toEqual({ ...good, 'a/references/s.md': 'shared' });
    expect(staged.skills[0].report.diagnostics.filter(({ code }) => code === 'link-not-followed')).toHaveLength(3);
  });
});

describe('clashes', () => {
  const old = { 'skills/a/SKILL.md': skillText('a', '', 'Old'), 'skills/a/old.txt': 'old' };
  const brought = { 'a/SKILL.md': skillText('a', '', 'New').replaceAll('\n', '\r\n'), 'b/SKILL.md': skillText('b') };

  test('are planned, and need a choice', async () => {
    const [root, staged] = [folderWith(old), await stage(brought)];
    expect(planImport(staged, into(root)).map(({ clash }) => clash)).toEqual([
      {
        with: 'skill',
        path: 'skills/a',
        choices: ['replace', 'keep-both', 'skip'],
        otherName: 'a-2',
        identical: false,
      },
      undefined,
    ]);
    await expect(commit(staged, root)).rejects.toThrow(/clashes/);
    expect(filesIn(root)).toEqual(old);
  });

  test.each([
    ['skip', old],
    ['replace', { 'skills/a/SKILL.md': brought['a/SKILL.md'] }],
    ['keep-both', { ...old, 'skills/a-2/SKILL.md': brought['a/SKILL.md'].replace('name: a', 'name: a-2') }],
  ] as const)('%s', async (choice, expected) => {
    const root = folderWith(old);
    const kept: unknown[] = [];
    const keep = (folder: string) => String(kept.push(filesIn(join(root, folder))));
    await commit(await stage(brought), root, choice, { keep });
    expect(filesIn(root)).toEqual({ ...expected, 'skills/b/SKILL.md': skillText('b') });
    expect(kept).toEqual(choice === 'replace' ? [{ 'SKILL.md': old['skills/a/SKILL.md'], 'old.txt': 'old' }] : []);
  });

  test('never replace a folder that is not a skill, or one skill of the import with another', async () => {
    const staged = await stage({ 'x/docs/SKILL.md': skillText('docs'), 'y/docs/SKILL.md': skillText('docs') });
    const root = folderWith({ 'Docs/mine.txt': 'mine' });
    await expect(commit(staged, root, 'replace')).rejects.toThrow(/keep-both, skip/);
    expect((await commit(staged, root, 'keep-both')).map(({ folder }) => folder)).toEqual(['docs-2', 'docs-3']);
  });

  test('never replace a skill that is a Git repository', async () => {
    const root = folderWith({ 'a/SKILL.md': skillText('a'), 'a/.git/HEAD': 'unpushed' });
    const staged = await stage({ 'a/SKILL.md': skillText('a') });
    await expect(commit(staged, root, 'replace')).rejects.toThrow(/keep-both, skip/);
  });

  test('leave nothing behind when cancelled or when the last step fails', async () => {
    const [root, staged, stop] = [folderWith(old), await stage(brought), new AbortController()];
    await expect(
      commit(staged, root, 'replace', { signal: stop.signal, onProgress: () => stop.abort() }),
    ).rejects.toThrow(/abort/);
    const keep = () => String(mkdirSync(join(root, 'skills/b')));
    await expect(commit(staged, root, 'replace', { keep })).rejects.toThrow(/taken/);
    expect(filesIn(root)).toEqual(old);
    expect(readdirSync(root)).toEqual(['skills']);
  });
});

test('writes nothing through a link that leads out', async () => {
  const [root, outside] = [folderWith(), folderWith()];
  symlinkSync(outside, join(root, 'skills'));
  const staged = await stage({ 'a/SKILL.md': skillText('a') });
  await expect(commitImport(staged, [{ id: '1' }], { root, parent: 'skills', skills: [] }, {})).rejects.toThrow(
    /outside/,
  );
  expect(readdirSync(outside)).toEqual([]);
});

test.each([
  ['skills:\r\n  - old # mine\r\n\r\n# end\r\n', 'skills:\r\n  - old # mine\r\n  - "no"\r\n\r\n# end\r\n'],
  ['skills: [old] # mine', 'skills: [old, "no"] # mine'],
  [
    'skills:\n- name: i\n  description: |\n    x\nname: n',
    'skills:\n- name: i\n  description: |\n    x\n- "no"\nname: n',
  ],
  ['name: n\n', 'name: n\n'],
])('an imported skill is offered, with agent.yaml %j', async (before, after) => {
  const root = folderWith({ 'agent.yaml': before, 'old/SKILL.md': skillText('old') });
  await commit(await stage({ 'SKILL.md': skillText('"no"') }), root);
  expect(readFileSync(join(root, 'agent.yaml'), 'utf8')).toBe(after);
  expect(readWorkspace(root).agent.skills.has('no')).toBe(true);
});

test('each package has the layout of its reader, and no keys or caches', () => {
  const root = folderWith({
    'SKILL.md': skillText('a'),
    'evals/e.json': '',
    '.env': 'KEY=1',
    '.env.example': '',
    '.envrc': 'export KEY=1',
    'scripts/.npmrc': '_authToken=1',
    '.venv/pyvenv.cfg': '',
    'scripts/__pycache__/x.pyc': '',
  });
  const entries = (format: 'skill' | 'zip') =>
    Object.keys(unzipSync(packSkill(packableFolder(root, '.'), format).bytes));
  expect(entries('skill')).toEqual(['a/.env.example', 'a/SKILL.md']);
  expect(entries('zip')).toEqual(['.env.example', 'SKILL.md', 'evals/e.json']);
});

test('export then import gives the same bytes and executable bits', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab é議%"#\'🌊-'), minLength: 1, maxLength: 6 });
  const path = fc
    .tuple(fc.constantFrom('', 'assets/', 'scripts/', 'references/x/'), name)
    .map((parts) => parts.join(''));
  const files = fc.dictionary(path, fc.uint8Array({ maxLength: 300 }), { maxKeys: 5 });
  await fc.assert(
    fc.asyncProperty(
      files,
      fc.constantFrom('skill', 'zip'),
      fc.constantFrom('\n', '\r\n'),
      async (others, format, lineEnd) => {
        const from = folderWith({
          ...others,
          'run.sh': '',
          'SKILL.md': `\uFEFF${skillText('a').replaceAll('\n', lineEnd)}`,
        });
        chmodSync(join(from, 'run.sh'), 0o755);
        const { fileName, bytes } = packSkill(packableFolder(from, '.'), format);
        const to = folderWith();
        await commit(await stage({ [fileName]: bytes }), to);
        expect(filesIn(join(to, 'a'))).toEqual(filesIn(from));
        expect(['run.sh', 'SKILL.md'].map((file) => statSync(join(to, 'a', file)).mode & 0o100)).toEqual([0o100, 0]);
      },
    ),
    { seed: 4, numRuns: 40 },
  );
});
