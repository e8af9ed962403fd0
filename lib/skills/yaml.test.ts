import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readYaml } from './yaml';
import { parseCommonShape } from './yaml/common-shape';
import { parseAnyShape } from './yaml/parse';

test('reads merges, and finds a path', () => {
  const { value, rangeAt } = readYaml('base: &b {x: 1, y: 2}\nlist:\n  - <<: *b\n    y: off\n');
  expect(value).toEqual({ base: { x: 1, y: 2 }, list: [{ x: 1, y: false }] });
  expect(rangeAt(['list', 0, 'y'])).toMatchObject({ line: 4, column: 5 });
});

test.each([
  Buffer.from('\uFEFFa: é\r\n'),
  Buffer.from('\uFEFFa: é\r\n', 'utf16le'),
  Buffer.from('\uFEFFa: é', 'utf16le').swap16(),
])('reads a file with a byte-order mark, case %#', (bytes) => expect(readYaml(bytes).value).toEqual({ a: 'é' }));

test('gives the line of a mistake', () => {
  expect(readYaml('a: 1\nb:\n\tc: 2\n').errors).toMatchObject([{ line: 3, message: expect.stringMatching(/tab/) }]);
  expect(readYaml(Buffer.from('a: 1\nb: é', 'latin1')).errors).toMatchObject([
    { line: 2, message: expect.stringMatching(/UTF-8/) },
  ]);
});

test('the reader for the common shape agrees with the full parser', () => {
  const value = fc.constantFrom(
    ...[
      'a b',
      'a b',
      '1.10',
      'no',
      '"a: b"',
      "'a'",
      '',
      '',
      '[a, "b c", 2]',
      '|\n  a\n  b',
      '>-\n    a\n    # b',
      '>\n  a\n\n  b',
    ],
    ...[
      'a: b',
      'a:b',
      'a #b',
      'a ',
      '"a" ',
      '"a" b',
      "'a''b'",
      '2026-02-30',
      '[a,]',
      '[-]',
      '{"a":{"b": [1, true]}, c: d}',
      '{a:b}',
      '{ a: [] }',
      '{a}',
      '{a: 1, a: 2}',
      '[a: b]',
      '["a":b]',
      '[a b]',
      '{}x',
      '|\n  a\n   b',
      '>\n a',
      '語 🌊',
      'a\xa0',
      '_',
      '(a)',
    ],
  );
  const head = fc.constantFrom(
    'a: ',
    'b: ',
    'c: ',
    'd:',
    'on: ',
    'e:  ',
    '  a: ',
    '  b: ',
    '  c: ',
    '    a: ',
    ' a: ',
    '- ',
    '  - ',
    '  - ',
    '  ',
    '',
  );
  const yaml = fc
    .array(fc.tuple(head, value), { minLength: 1, maxLength: 4 })
    .map((lines) => lines.map((line) => `${line.join('')}\n`).join(''));
  const place = (offset: number) => offset + 4;
  let taken = 0;
  fc.assert(
    fc.property(fc.constantFrom('', '\n', 'm:\n'), yaml, (top, text) => {
      const common = parseCommonShape(top + text, place);
      if (!common) return;
      taken++;
      expect({ ...common, problems: [] }).toEqual(parseAnyShape(top + text, place));
    }),
    { seed: 5, numRuns: 10_000 },
  );
  expect(taken).toBeGreaterThan(300);
});
