import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Mask } from './mask';

it('masks a stream as it masks the whole text, wherever the pieces break', () => {
  const word = (minLength: number) => fc.string({ unit: fc.constantFrom('a', 'b', '.'), minLength, maxLength: 7 });
  fc.assert(
    fc.property(fc.array(word(4), { minLength: 1, maxLength: 3 }), fc.array(word(0)), (values, pieces) => {
      const mask = new Mask(values.map((value, index) => [`S${index}`, value]));
      const streamed = [...pieces, '\n'].map(mask.stream()).join('');
      expect(streamed).toBe(mask.text(`${pieces.join('')}\n`));
      for (const value of values) expect(streamed).not.toContain(value);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it('knows a secret in JSON, in a URL and in base64', () => {
  const value = 'p@ss "wörd"/1234';
  const mask = new Mask([['KEY', value]]);
  expect(mask.text(JSON.stringify(value))).toBe('"[secret:KEY]"');
  expect(mask.text(`?key=${encodeURIComponent(value)}`)).toBe('?key=[secret:KEY]');
  for (const user of ['a', 'ab', 'abc'])
    expect(mask.text(Buffer.from(`${user}:${value}`).toString('base64'))).toContain('[secret:KEY]');
  expect(mask.json({ [value]: [value, 1, null] })).toEqual({ '[secret:KEY]': ['[secret:KEY]', 1, null] });
});

it('keeps the length of a binary file', () => {
  expect(
    Buffer.from(new Mask([['KEY', 'hunter2']]).bytes(Buffer.from('\0hunter2\xff', 'latin1'))).toString('latin1'),
  ).toBe('\0*******\xff');
});
