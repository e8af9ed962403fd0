import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../skills/text';
import { changedSpan, encodeLike } from './text-format';

const textOf = (...pieces: string[]) =>
  fc.string({ unit: fc.constantFrom('a', 'é', '😀', '😁', ...pieces), maxLength: 20 });
const SEEDED = { seed: 4, numRuns: 2000 };

test('a file of any line ends reads back as the text that was saved, and unchanged text gives the same bytes', () => {
  fc.assert(
    fc.property(textOf('\n', '\r', '\r\n'), textOf('\n'), (old, text) => {
      const original = new TextEncoder().encode(old);
      expect(decodeText(encodeLike(text, original)).text).toBe(text);
      expect(encodeLike(decodeText(original).text, original)).toEqual(original);
    }),
    SEEDED,
  );
});

test('lines that stay keep their own ends', () => {
  expect(Buffer.from(encodeLike('a\nnew\nb\nc\n', Buffer.from('a\r\nb\nc\r\n'))).toString()).toBe(
    'a\r\nnew\r\nb\nc\r\n',
  );
});

test('the changed span rebuilds the text, and splits no character', () => {
  fc.assert(
    fc.property(textOf(), textOf(), (before, after) => {
      const { start, end, text } = changedSpan(before, after);
      expect(before.slice(0, start) + text + before.slice(end)).toBe(after);
      expect(text.isWellFormed()).toBe(true);
    }),
    SEEDED,
  );
});
