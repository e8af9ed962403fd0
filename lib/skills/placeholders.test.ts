import { expect, test } from 'vitest';
import { fillPlaceholders } from './placeholders';
import { pythonStr } from './python-text';

const lookup = {
  state: { k: 'v', 'user:n': 4, none: null, 港: '{k} $&' },
  artifact: (path: string) => (path === 'a.txt' ? 'text' : undefined),
};

test.each([
  ['{k} { k } {{k}} {user:n} [{none}] {港}', 'v v v 4 [] {k} $&', []],
  ['{"a": {k}}', '{"a": v}', []],
  ['{gone} {gone} {gone?} {toString}', '{gone} {gone}  {toString}', ['gone', 'toString']],
  ['{artifact.a.txt} {artifact.b?} {artifact.b}', 'text  {artifact.b}', ['artifact.b']],
])('fills %s', (template, text, missing) => expect(fillPlaceholders(template, lookup)).toEqual({ text, missing }));

test('leaves other braces alone', () => {
  const text = `\${k} \${{k}} \\{k} {} {a b} {a.b} {x:k} {"a": 1} ${'{'.repeat(200_000)}`;
  expect(fillPlaceholders(text, lookup)).toEqual({ text, missing: [] });
});

test('writes values as Python does', () => {
  expect(pythonStr([true, null, 0.5, 1e-5, 1.5e-7, 1e21, { k: "it's" }, 'a\n"\'\0\u200b é'])).toBe(
    `[True, None, 0.5, 1e-05, 1.5e-07, 1e+21, {'k': "it's"}, 'a\\n"\\'\\x00\\u200b é']`,
  );
});
