import { readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';
import { agentOf } from './agent-of';
import { readConfig } from './read-config';
import { WatchedWorkspace } from './watched-workspace';
import { readWorkspace } from './workspace';

const standings = (folder: string) => readWorkspace(folder).skills.map(({ id, standing }) => `${id} ${standing}`);

describe('agent.yaml', () => {
  it.each([
    ['name: a\ntoolset:\n  executer: code', 3, /toolset\.executer is not a known key.*executor/],
    ['toolset:\n\n  executor: docker', 3, /must be one of code, environment, none/],
    ['toolset:\n  script_timeout: 0', 2, /more than 0/],
    ['toolset:\n  lifecycle:\n    max_active_skills: 0', 3, /at least 1/],
    ['toolset:\n  skills_folder: /x', 2, /executor: environment/],
    ['toolset:\n  executor: environment\n  save_output_artifacts: true', 3, /does not work/],
    ['toolset:\n  registry: ../other', 2, /inside the workspace/],
    ['skills:\n  - a\n  - /etc', 3, /inside the workspace/],
    ['additional_tools:\n  - name: a\n    script: ../../x.py', 3, /inside the workspace/],
    ['additional_tools:\n  - name: a\n  - name: a', 3, /earlier tool/],
    ['additional_tools:\n  - name: a\n  - returns: 1', 3, /name is missing/],
    ['\ninstruction: 42', 2, /put it in quotes/],
    ['name: my agent', 1, /letters, digits and underscores/],
    ['name: a\nstate: [1', 2, /not valid YAML/],
    ['```yaml\nname: a\n```', 1, /code fence/],
    ['name:\u00A0a\nstate: {}', 1, /no-break space/],
    ['- a', 1, /must be a mapping/],
  ])('places the mistake in %j', (text, line, message) => {
    expect(readConfig(text).problems).toMatchObject([
      { severity: 'error', line, message: expect.stringMatching(message) },
    ]);
    expect(() => agentOf(readWorkspace(workspaceFolder({ 'agent.yaml': text })))).toThrow(`agent.yaml, line ${line}: `);
  });

  it('reads the same however it was saved or spelled', () => {
    const text = 'name: port\ninstruction: |\n  Één\n  two\nstate:\ntoolset:\n  lifecycle:\n';
    const { config } = readConfig(text);
    expect(config).toMatchObject({ instruction: 'Één\ntwo\n', toolset: { lifecycle: { max_active_skills: 5 } } });
    for (const [file, content] of [
      ['agent.yaml', `\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`],
      ['Agent.YAML', Buffer.from(`\uFEFF${text}`, 'utf16le')],
      ['agent.yml', text],
    ]) {
      expect(readWorkspace(workspaceFolder({ [file]: content }))).toMatchObject({ config, problems: [] });
    }
  });

  it('gives a whole configuration for any text', () => {
    const key = fc.constantFrom(
      'name',
      'state',
      'skills',
      'toolset',
      'additional_tools',
      'lifecycle',
      'script',
      '__proto__',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        fc.jsonValue({ maxDepth: 1 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3 }),
        fc.array(tie('value'), { maxLength: 2 }),
      ),
    }));
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string(),
          value.map((each) => JSON.stringify(each, null, 1)),
        ),
        (text) => {
          const { config, problems } = readConfig(text);
          expect(config.toolset.script_timeout).toBeGreaterThan(0);
          for (const { line } of problems) expect(line).toBeLessThanOrEqual(text.split('\n').length);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('is not read through a link that leaves the workspace, nor is a script', () => {
    const outside = workspaceFolder({ 'agent.yaml': 'name: outsider', 'x.py': 'print(1)' });
    const linked = workspaceFolder();
    symlinkSync(`${outside}/agent.yaml`, `${linked}/agent.yaml`);
    expect(readWorkspace(linked)).toMatchObject({
      config: { name: 'skills_agent' },
      problems: [{ code: 'config-unreadable' }],
    });
    const folder = workspaceFolder({ 'agent.yaml': 'additional_tools: [{name: t, script: x.py}]' });
    symlinkSync(`${outside}/x.py`, `${folder}/x.py`);
    expect(readWorkspace(folder).problems).toMatchObject([{ code: 'config-missing-script' }]);
  });
});

describe('the line-up', () => {
  it('sorts by folder name, and of two with one name offers the first by path', () => {
    const folder = workspaceFolder({
      'z/a/SKILL.md': skillFile('twin'),
      '.hidden/m/SKILL.md': skillFile('twin'),
      'b/SKILL.md': 'broken',
      'node_modules/n/SKILL.md': skillFile('n'),
    });
    const before = readdirSync(folder, { recursive: true });
    expect(standings(folder)).toEqual(['z/a shadowed', 'b broken', '.hidden/m offered']);
    expect(readWorkspace(folder).skills[0].report.diagnostics[0]).toMatchObject({
      code: 'name-taken',
      message: expect.stringContaining('.hidden/m'),
    });
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });

  it('follows `skills`, where a missing folder or a broken inline skill stops nothing else', () => {
    const folder = workspaceFolder({
      'agent.yaml':
        'skills:\n  - ./b/\n  - gone\n  - {name: half}\n  - {name: inline, description: Use it., instructions: Go., references: {a.md: Text}}',
      'a/SKILL.md': skillFile('a'),
      'b/SKILL.md': skillFile('b'),
    });
    const workspace = readWorkspace(folder);
    expect(standings(folder)).toEqual(['b offered', 'agent.yaml#2 broken', 'agent.yaml#3 offered', 'a unlisted']);
    expect(workspace.problems.map(({ line }) => line)).toEqual([3, 4]);
    expect(agentOf(workspace).skills.get('inline').readResource('references/a.md')).toBe('Text');
  });
});

it('follows edits, new skills, renames and removals made from outside', async () => {
  const folder = workspaceFolder({ 'a/SKILL.md': skillFile('a'), 'b/SKILL.md': skillFile('b') });
  await sleep(50);
  const onChange = vi.fn();
  const watched = new WatchedWorkspace(folder, onChange);
  onTestFinished(() => watched.close());
  const skills = () => watched.current().agent.skills;
  expect(skills().get('a').instructions).toBe('Do it.');

  for (const body of ['One.', 'Two.', 'Three.']) {
    writeFiles(folder, { 'a/SKILL.md': skillFile('a', body) });
    await expect.poll(() => skills().get('a')?.instructions, { interval: 1 }).toBe(body);
  }
  const untouched = skills().get('b');
  writeFiles(folder, { 'a/references/new.md': 'New' });
  await expect.poll(() => skills().get('a').resourcePaths).toEqual(['references/new.md']);
  expect(skills().get('b')).toBe(untouched);

  writeFiles(folder, { 'deep/c/SKILL.md': skillFile('c') });
  renameSync(`${folder}/b`, `${folder}/d`);
  rmSync(`${folder}/a`, { recursive: true });
  await expect.poll(() => watched.current().skills.map(({ id }) => id)).toEqual(['deep/c', 'd']);
  await expect.poll(() => onChange.mock.calls.length).toBeGreaterThan(0);
});

it('follows an edit to a file that a skill reaches through a link', async () => {
  const folder = workspaceFolder({ 'a/SKILL.md': skillFile('a'), 'shared/terms.md': 'Old' });
  symlinkSync('../shared', `${folder}/a/references`);
  const watched = new WatchedWorkspace(folder, () => {});
  onTestFinished(() => watched.close());
  const terms = () => watched.current().agent.skills.get('a').readResource('references/terms.md');
  expect(terms()).toBe('Old');
  writeFiles(folder, { 'shared/terms.md': 'New' });
  await expect.poll(terms).toBe('New');
});
