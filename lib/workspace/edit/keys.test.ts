import { expect, test } from 'vitest';
import { readConfig } from '../read-config';
import { completionsAt, type FileKind } from './complete';
import { inlinePlaces } from './inline-places';
import { CONFIG_KEYS, type Key } from './keys';

/** The schema names its keys when it meets one that it does not know. */
function expectKeysOfSchema(keys: readonly Key[], within: (value: object) => object) {
  const [problem] = readConfig(JSON.stringify(within({ '?': 1 }))).problems.filter(
    ({ code }) => code === 'config-unknown-key',
  );
  expect(keys.map(({ key }) => key).sort(), 'the keys in keys.ts').toEqual(
    /The keys here are (.*)\.$/
      .exec(problem?.message ?? '')?.[1]
      ?.split(', ')
      .sort(),
  );
  for (const { key, kind, keys: inner } of keys)
    if (inner && kind !== 'skills')
      expectKeysOfSchema(inner, (value) => within({ [key]: kind === 'items' ? [value] : value }));
}

test('the form and the editor know every key of agent.yaml', () => expectKeysOfSchema(CONFIG_KEYS, (value) => value));

const NAMES = { tools: ['wind'], folders: ['fuel'], ownFolder: ['tides'], files: ['references/a.md', 'scripts/b.py'] };

test.each<[FileKind, string, string[]]>([
  ['skill', '---\nname: a\ndescription: b\nlicense: c\n|\nmetadata:\n---', ['compatibility', 'allowed-tools']],
  ['skill', '---\nname: |', ['tides']],
  ['skill', '---\ndescription: Use |', []],
  ['skill', '---\nmetadata:\n  adk_additional_tools:\n    - |', ['wind']],
  ['skill', '---\nmetadata:\n  adk_additional_tools: [x, |', ['wind']],
  ['skill', '---\n---\nRead references/|', ['references/a.md']],
  ['skill', '---\n---\nna|', []],
  ['config', 'toolset:\n  discovery_mode: |', ['lazy', 'eager']],
  ['config', 'toolset:\n  lifecycle:\n    skill_overrides:\n      a: e|', ['persistent', 'bounded', 'ephemeral']],
  ['config', 'instruction: >\n  na|', []],
])('completion in %s %j', (kind, text, labels) => {
  const row = text.split('\n').findIndex((line) => line.includes('|'));
  const { items } = completionsAt(
    kind,
    text.replace('|', '').split('\n'),
    row,
    text.split('\n')[row]?.indexOf('|') ?? 0,
    NAMES,
  );
  expect(items.map(({ label }) => label)).toEqual(labels);
});

test("a place in an inline skill's files is found in agent.yaml", () => {
  const config =
    'skills:\n  - name: a\n    description: Use.\n    instructions: |\n      One.\n      Read x.\n    references:\n      r.md: Hi\n';
  const placeOf = inlinePlaces(config, 0);
  expect(placeOf('SKILL.md', { line: 7, column: 6, endLine: 7, endColumn: 7 })).toEqual({
    line: 6,
    column: 12,
    endLine: 6,
    endColumn: 13,
  });
  expect([placeOf('SKILL.md').line, placeOf('SKILL.md', { line: 3 }).line, placeOf('references/r.md').line]).toEqual([
    2, 3, 8,
  ]);
});
