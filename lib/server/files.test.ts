import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Files as Contents, skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';
import { History } from '../workspace/edit/history';
import { TEMPLATE_IDS } from '../workspace/edit/templates';
import { WatchedWorkspace } from '../workspace/watched-workspace';
import { replaceFile } from '../write-whole';
import { Files } from './files';
import { ViewUpdates } from './view-updates';
import { viewOf } from './workspace-view';

// A test cannot fill a disk, so one write is made to fail as if it had.
vi.mock('../write-whole', { spy: true });

function open(contents: Contents) {
  const root = workspaceFolder(contents);
  const data = path.join(root, '../data');
  const workspace = new WatchedWorkspace(root, () => {});
  onTestFinished(() => workspace.close());
  const files = new Files(workspace, data);
  const at = (file: string) => path.join(root, file);
  return {
    root,
    data,
    files,
    at,
    workspace,
    read: (file: string) => readFileSync(at(file), 'utf8'),
    save: (file: string, text: string) => files.save(file, { text, base: files.view(file)?.version ?? null }),
    standings: () => workspace.current().skills.map(({ id, standing }) => `${id} ${standing}`),
    kept: () => files.history.list().map(({ id }) => files.kept(id).text),
  };
}

const CONFIG =
  '# Mine.\nskills:\n  - a # first\n  - ./b/\ntoolset:\n  lifecycle:\n    skill_overrides: {a: ephemeral}\n';
const TWO = { 'agent.yaml': CONFIG, 'a/SKILL.md': skillFile('a'), 'a/assets/x.txt': 'x', 'b/SKILL.md': skillFile('b') };

describe('saving', () => {
  const inSkill = (contents: Contents) => open({ 'SKILL.md': skillFile('yard'), ...contents });

  test.each([
    ['CRLF', (text: string) => Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['a byte-order mark', (text: string) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16LE', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('keeps %s and the mode', (_, encode) => {
    const { files, at, save } = inSkill({ 'run.sh': encode('é\ntwo\n') });
    chmodSync(at('run.sh'), 0o750);
    expect(files.view('run.sh')?.text).toBe('é\ntwo\n');
    save('run.sh', 'é\n⛵\ntwo\n');
    expect(readFileSync(at('run.sh'))).toEqual(encode('é\n⛵\ntwo\n'));
    expect(statSync(at('run.sh')).mode & 0o777).toBe(0o750);
  });

  test('is refused once the file has changed, come or gone elsewhere', () => {
    const { files, root, at, read } = inSkill({ 'f.md': 'one' });
    const base = files.view('f.md')?.version ?? null;
    writeFiles(root, { 'f.md': 'theirs' });
    expect(() => files.save('f.md', { text: 'mine', base })).toThrow('changed elsewhere');
    expect(() => files.save('f.md', { text: 'mine', base: null })).toThrow('changed elsewhere');
    renameSync(at('f.md'), at('g.md'));
    expect(() => files.save('f.md', { text: 'mine', base })).toThrow('changed elsewhere');
    expect(read('g.md')).toBe('theirs');
  });

  test("may follow the same page's earlier save, but not its later one or another page's", () => {
    const { files, read } = inSkill({ 'f.md': 'one' });
    const base = files.view('f.md')?.version ?? null;
    const save = (text: string, id: string, sequence: number) =>
      files.save('f.md', { text, base, writer: { id, sequence } });
    save('two', 'page', 1);
    save('three', 'page', 3);
    expect(() => save('late', 'page', 2)).toThrow('changed elsewhere');
    expect(() => save('other', 'tab', 9)).toThrow('changed elsewhere');
    expect(read('f.md')).toBe('three');
  });

  test('does not damage a file in another encoding, which can be converted', () => {
    const { files, save, read } = inSkill({ 'f.md': Buffer.from('café', 'latin1') });
    expect(() => save('f.md', 'caf')).toThrow('not UTF-8');
    files.change({ kind: 'save-as-utf8', path: 'f.md', encoding: 'windows-1252' });
    expect(read('f.md')).toBe('café');
  });

  test('keeps the first version and any before a large cut, but not each keystroke', () => {
    const { save, kept } = inSkill({ 'f.md': 'first' });
    const long = 'x'.repeat(200);
    for (const text of ['first a', 'first ab', long, '']) save('f.md', text);
    expect(kept()).toEqual([long, 'first']);
  });

  test('writes through a link inside the workspace, which stays a link', () => {
    const { at, save, read } = inSkill({ 'shared.md': 'old' });
    symlinkSync('shared.md', at('link.md'));
    save('link.md', 'new');
    expect([read('shared.md'), lstatSync(at('link.md')).isSymbolicLink()]).toEqual(['new', true]);
  });

  test('does not bring back a workspace that is gone', () => {
    const { files, root } = inSkill({ 'f.md': 'one' });
    renameSync(root, `${root}-away`);
    expect(() => files.save('a/f.md', { text: 'two', base: null })).toThrow('is gone');
    expect(existsSync(root)).toBe(false);
  });

  test('changes nothing if the old version cannot be kept', () => {
    const { root, save, read } = inSkill({ 'f.md': 'one' });
    writeFiles(path.dirname(root), { data: 'a file in the way' });
    expect(() => save('f.md', 'two')).toThrow('nothing was changed');
    expect(read('f.md')).toBe('one');
  });

  test.skipIf(process.getuid?.() === 0)('respects a read-only file', () => {
    const { at, save } = inSkill({ 'f.md': 'one' });
    chmodSync(at('f.md'), 0o444);
    expect(() => save('f.md', 'two')).toThrow('Could not save f.md. It is read-only');
  });

  test('names a full disk, and adds nothing to the history', () => {
    const { save, kept } = inSkill({ 'f.md': 'one' });
    vi.mocked(replaceFile).mockImplementationOnce(() => {
      throw Object.assign(new Error('write'), { code: 'ENOSPC', errno: -28 });
    });
    expect(() => save('f.md', 'two')).toThrow('Could not save f.md. The disk is full.');
    expect(kept()).toEqual([]);
  });
});

test.each([
  '../out/secret',
  '/secret',
  'a/../../out/secret',
  'a\\..\\..\\secret',
  'away/secret',
  'away/new/file',
  'leak',
  'dangling/file',
  '.git/config',
  'a/.GIT/x',
  'repo/config',
  '.',
  '',
])('nothing reads or writes %j', (file) => {
  const { files, root, at, read } = open({
    'SKILL.md': skillFile('yard'),
    'a/f.md': 'f',
    '.git/config': 'git',
    '../out/secret': 'secret',
  });
  symlinkSync('../out', at('away'));
  symlinkSync('../out/secret', at('leak'));
  symlinkSync('../out/missing', at('dangling'));
  symlinkSync('.git', at('repo'));
  const refusal = expect.objectContaining({ name: 'UserError' });
  expect(() => files.view(file)).toThrow(refusal);
  expect(() => files.save(file, { text: 'x', base: null })).toThrow(refusal);
  expect(() => files.change({ kind: 'create-file', path: file })).toThrow(refusal);
  expect(() => files.change({ kind: 'move', from: 'a/f.md', to: file })).toThrow(refusal);
  // Deleting a link deletes only the link.
  if (file === 'leak') files.change({ kind: 'delete', path: file });
  else expect(() => files.change({ kind: 'delete', path: file })).toThrow(refusal);
  expect([read('../out/secret'), read('.git/config'), readdirSync(`${root}/../out`)]).toEqual([
    'secret',
    'git',
    ['secret'],
  ]);
});

describe('of a workspace that holds other things', () => {
  const contents = {
    'agent.yaml': 'additional_tools:\n  - {name: t, description: T, script: tools/t.py}\n',
    'a/SKILL.md': skillFile('a'),
    'a/f.md': 'f',
  };

  test.each([
    '.env',
    'notes.md',
    'src/main.py',
    'tools/keys.txt',
    'tests/test_app.py',
    'a/.env',
    'a/.ENV.local',
    'a/.npmrc',
    'a/node_modules/x/i.js',
  ])('nothing reads, makes, moves or deletes %s', (file) => {
    const { files, root, read } = open(contents);
    const refusal = expect.objectContaining({ code: 'forbidden' });
    expect(() => files.save(file, { text: 'x', base: null })).toThrow(refusal);
    expect(() => files.change({ kind: 'create-file', path: file })).toThrow(refusal);
    expect(() => files.change({ kind: 'move', from: 'a/f.md', to: file })).toThrow(refusal);
    writeFiles(root, { [file]: 'theirs' });
    expect(() => files.view(file)).toThrow(refusal);
    expect(() => files.bytes(file)).toThrow(refusal);
    expect(() => files.change({ kind: 'save-as-utf8', path: file, encoding: 'utf-16le' })).toThrow(refusal);
    expect(() => files.change({ kind: 'move', from: file, to: 'a/g.md' })).toThrow(refusal);
    expect(() => files.change({ kind: 'delete', path: file })).toThrow(refusal);
    expect(read(file)).toBe('theirs');
  });

  test.each([
    'a/.env.example',
    'a/scripts/.env',
    'tools/t.py',
    'tools/beside.py',
    'tests/t.json',
    'evals/x/evals.json',
    'new/SKILL.md',
  ])('%s is saved and read', (file) => {
    const { files, save } = open(contents);
    save(file, 'text');
    expect(files.view(file)?.text).toBe('text');
  });

  test('a link in a skill does not open a file of keys', () => {
    const { files, at } = open({ ...contents, '.env': 'KEY=1' });
    symlinkSync('../.env', at('a/notes.md'));
    expect(() => files.view('a/notes.md')).toThrow('may hold keys');
  });
});

describe('a move inside a skill', () => {
  const SKILL = {
    'a/SKILL.md': skillFile('a', 'Run scripts/main.py on assets/rates.csv.'),
    'a/assets/rates.csv': '1',
    'a/scripts/main.py': 'import sys\r\nimport util\r\nopen("assets/rates.csv")\r\n',
    'a/scripts/util.py': 'UTILITY = 1\n',
  };

  test('is followed by scripts, references and evals, and is undone with them', () => {
    const others = { 'a/references/r.md': 'See `assets/rates.csv`.', 'a/evals/evals.json': '["assets/rates.csv"]' };
    const untouched = { 'a/assets/template.md': 'assets/rates.csv', 'b/SKILL.md': skillFile('b', 'assets/rates.csv') };
    const { files, read } = open({ ...SKILL, ...others, ...untouched });
    const { warning, undo } = files.change({ kind: 'move', from: 'a/assets/rates.csv', to: 'a/assets/new/rates.csv' });
    expect(warning).toBeUndefined();
    const followers = Object.entries({ ...SKILL, ...others }).filter(([, text]) => text.includes('rates'));
    for (const [file, text] of followers) expect(read(file)).toBe(text.replace('assets/', 'assets/new/'));
    for (const [file, text] of Object.entries(untouched)) expect(read(file)).toBe(text);
    files.change({ kind: 'undo', token: undo });
    for (const [file, text] of followers) expect(read(file)).toBe(text);
  });

  test.each([
    ['an import', {}, 'scripts/util.py', 'a/scripts/tools.py', 'scripts/main.py:2'],
    ['what the script itself imports', {}, 'scripts/main.py', 'a/scripts/cli/main.py', 'scripts/cli/main.py:2'],
    ['a path that would need quotes', {}, 'assets/rates.csv', 'a/assets/my fees.csv', 'scripts/main.py:3'],
    [
      'a path built from parts',
      { 'a/scripts/p.py': '\nROOT / "assets" / "rates.csv"' },
      'assets/rates.csv',
      'a/assets/b.csv',
      'scripts/p.py:2',
    ],
    [
      'a module without its extension',
      { 'a/scripts/m.ts': '', 'a/scripts/x.ts': "require('./m')" },
      'scripts/m.ts',
      'a/scripts/n.ts',
      'scripts/x.ts:1',
    ],
    [
      'a file that went to another skill',
      { 'b/SKILL.md': skillFile('b') },
      'assets/rates.csv',
      'b/assets/rates.csv',
      'SKILL.md:5, scripts/main.py:3',
    ],
  ])('tells of %s, which it cannot mend', (_, more, from, to, places) => {
    const { files } = open({ ...SKILL, ...more });
    expect(files.change({ kind: 'move', from: `a/${from}`, to }).warning).toContain(`Check ${places}, which`);
  });

  test("is followed by a tool's entry in agent.yaml, also when the whole skill moves", () => {
    const config = 'additional_tools:\n  - name: t\n    description: T\n    script: a/scripts/util.py # mine\n';
    const { files, read } = open({ ...SKILL, 'agent.yaml': config });
    files.change({ kind: 'move', from: 'a/scripts/util.py', to: 'a/scripts/tool.py' });
    files.change({ kind: 'rename-skill', skill: 'a', name: 'c' });
    expect(read('agent.yaml')).toBe(config.replace('a/scripts/util', 'c/scripts/tool'));
  });
});

describe('changes', () => {
  test.each(TEMPLATE_IDS)('a skill from the %s template is listed, and has no finding', (template) => {
    const { files, workspace } = open(TWO);
    files.change({ kind: 'create-skill', name: 'yes', description: 'Says: yes. Use when # asked.', template });
    expect(workspace.current().skills.at(-1)).toMatchObject({
      id: 'yes',
      standing: 'offered',
      report: { diagnostics: [] },
    });
  });

  test('a skill is renamed with its folder and all that agent.yaml says of it, and back', () => {
    const { files, read, standings } = open(TWO);
    const { undo, moved } = files.change({ kind: 'rename-skill', skill: 'a', name: 'c' });
    expect([moved, standings()]).toEqual([[{ from: 'a', to: 'c' }], ['c offered', 'b offered']]);
    expect(read('agent.yaml')).toBe(CONFIG.replace('- a', '- c').replace('{a:', '{c:'));
    expect(read('c/SKILL.md')).toContain('name: c\n');
    files.change({ kind: 'undo', token: undo });
    expect([read('agent.yaml'), read('a/SKILL.md'), standings()]).toEqual([
      CONFIG,
      skillFile('a'),
      ['a offered', 'b offered'],
    ]);
  });

  test('a rename that fails halfway leaves everything as it was', () => {
    const { files, read } = open({ ...TWO, 'c/notes.txt': '' });
    expect(() => files.change({ kind: 'rename-skill', skill: 'a', name: 'b' })).toThrow('already a skill');
    expect(() => files.change({ kind: 'rename-skill', skill: 'a', name: 'c' })).toThrow('c already exists');
    expect(read('a/SKILL.md')).toBe(skillFile('a'));
  });

  test('undoing does not throw away what was written since', () => {
    const { files, save, read } = open(TWO);
    const { undo } = files.change({ kind: 'delete-skill', skill: 'a' });
    save('agent.yaml', 'name: later\n');
    expect(() => files.change({ kind: 'undo', token: undo })).toThrow('agent.yaml has changed since');
    expect(read('agent.yaml')).toBe('name: later\n');
  });

  test('a deleted skill is restored after a restart, with its modes, and listed again', () => {
    const { files, at, data, workspace, standings } = open(TWO);
    chmodSync(at('a/assets/x.txt'), 0o755);
    files.change({ kind: 'delete-skill', skill: 'a' });
    expect(standings()).toEqual(['b offered']);
    const later = new Files(workspace, data);
    later.change({ kind: 'restore', id: later.history.list().find(({ isFolder }) => isFolder)?.id ?? '' });
    expect([standings(), statSync(at('a/assets/x.txt')).mode & 0o777]).toEqual([['b offered', 'a offered'], 0o755]);
  });

  test('an inline skill is renamed, with its evals, and deleted in agent.yaml', () => {
    const { files, read } = open({
      'agent.yaml': 'skills:\n  - name: x # here\n    description: Use for x.\n',
      'evals/x/eval_set.json': '[]',
    });
    files.change({ kind: 'rename-skill', skill: 'agent.yaml#0', name: 'z' });
    expect(read('agent.yaml')).toContain('- name: z # here');
    expect(read('evals/z/eval_set.json')).toBe('[]');
    files.change({ kind: 'delete-skill', skill: 'agent.yaml#0' });
    expect(read('agent.yaml')).toBe('skills: []\n');
  });

  test('nothing is overwritten by a new file or a move, and no repository is deleted', () => {
    const { files } = open({ ...TWO, 'a/.git/HEAD': '' });
    expect(() => files.change({ kind: 'create-file', path: 'b/SKILL.md' })).toThrow('already exists');
    expect(() => files.change({ kind: 'move', from: 'a/SKILL.md', to: 'b/SKILL.md' })).toThrow('already exists');
    expect(() => files.change({ kind: 'create-file', path: 'b/SKILL.md/x' })).toThrow('is a file');
    expect(() => files.change({ kind: 'delete-skill', skill: 'a' })).toThrow('Git repository');
  });
});

test('the history is bounded, and edits do not push out what was deleted', () => {
  const { root, data, at } = open({ f: 'x' });
  const history = new History(data, root, { entries: 2, bytes: 100 });
  history.keep(at('f'), 'gone', 'deleted');
  for (const name of ['1', '2', '3']) history.keep(at('f'), name, 'edited');
  history.prune();
  expect(history.list().map((entry) => entry.path)).toEqual(['3', '2', 'gone']);
});

test('a page is sent only the skills that changed', () => {
  const { workspace } = open(TWO);
  const [updates, now] = [new ViewUpdates(), workspace.current()];
  const first = updates.since('unknown', viewOf('yard', now, {}));
  expect(first.skills).toMatchObject([{ id: 'a' }, { id: 'b' }]);
  const second = updates.since(first.revision, viewOf('yard', now, { disabledSkills: ['b'] }));
  expect(second.skills).toMatchObject([0, { id: 'b', standing: 'off' }]);
});
