import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SAMPLES } from '@/test/skillyard-process';
import { readYaml } from '../../skills/yaml';
import { editYaml } from './edit-yaml';
import { setValue, type YamlPath } from './set-value';

const SAMPLE = readFileSync(`${SAMPLES}/agent.yaml`, 'utf8');
const set = (text: string, path: YamlPath, value: unknown) =>
  editYaml(text, (document) => setValue(document, path, value));

test.each<[string, YamlPath, unknown, string]>([
  ['', ['toolset', 'lifecycle'], {}, 'toolset:\n  lifecycle: {}\n'],
  ['# Only a comment.\n', ['name'], 'a', '# Only a comment.\n\nname: a\n'],
  ['toolset:\n', ['toolset', 'executor'], 'none', 'toolset:\n  executor: none\n'],
  ['a:    1   # one\nb: 2 # two\n', ['b'], 3, 'a:    1   # one\nb: 3 # two\n'],
  ['a:\n    b: 1\n', ['a', 'c'], 'yes', 'a:\n    b: 1\n    c: "yes"\n'],
  ['s:\n- a # one\n- b # two\n', ['s'], ['b', 'a', 'c'], 's:\n- b # two\n- a # one\n- c\n'],
  ['m:\n  a: 1 # one\n  b: 2\n', ['m'], { a: 1, c: true }, 'm:\n  a: 1 # one\n  c: true\n'],
  ['# About a.\na: 1\n# About b.\nb: 2 # two\nc: 3\n', ['b'], undefined, '# About a.\na: 1\n# About b.\n# two\nc: 3\n'],
  ['size: 1e3\nid: 12345678901234567890\n\nb: 1\n', ['b'], 2, 'size: 1e3\nid: 12345678901234567890\n\nb: 2\n'],
  ['s:\n  # One.\n  - a\n\n  # Two.\n  - b\n', ['s', 0], undefined, 's:\n  # Two.\n  - b\n'],
  ['x: &x {a: 1}\ny: *x\n', ['y', 'b'], 2, 'x: &x {a: 1}\ny:\n  a: 1\n  b: 2\n'],
  ['a: 1', ['a'], 2, 'a: 2'],
  ['a: 1', ['a'], 'one\n', 'a: |\n  one\n'],
  ['a: "x"#one\nb: 1\nc: 1\n', ['c'], 2, 'a: "x"#one\nb: 1\nc: 2\n'],
  ['a: 1\nb: 1\na: 2\n', ['a'], 3, 'a: 1\nb: 1\na: 3\n'],
  [
    'x: &x {a: 1}\nz: &z {b: 1}\ny:\n  <<: *x\n  <<: *z\n  c: 1\n',
    ['y', 'c'],
    2,
    'x: &x {a: 1}\nz: &z {b: 1}\ny:\n  <<: *x\n  <<: *z\n  c: 2\n',
  ],
])('%j with %j set to %j', (before, path, value, after) => {
  expect(set(before, path, value)).toBe(after);
});

test('a change to the samples touches one line', () => {
  expect(set(SAMPLE, ['state', 'email'], 'a@example.com')).toBe(SAMPLE.replace('you@', 'a@'));
  expect(set(SAMPLE, ['name'], 'other')).toBe(SAMPLE.replace('skills_agent', 'other'));
});

test('any text reads back as it was set, and no comment or other value is lost', () => {
  const comments = (text: string) => text.match(/^ *# .*/gm)?.map((line) => line.trim());
  const words = fc.string({
    unit: fc.constantFrom('a', 'no', '1', ':', ' ', '\n', '#', '"', '- ', '=', '\t', '~', '\u2028', '\x85'),
    maxLength: 8,
  });
  fc.assert(
    fc.property(
      fc.constantFrom('name', 'instruction', 'state', 'other'),
      fc.option(words, { nil: undefined }),
      (key, value) => {
        const text = set(SAMPLE, [key], value);
        expect(readYaml(text).value).toEqual({ ...(readYaml(SAMPLE).value as object), [key]: value });
        expect(comments(text)).toEqual(expect.arrayContaining(comments(SAMPLE) ?? []));
      },
    ),
    { seed: 4, numRuns: 60 },
  );
}, 60_000);
