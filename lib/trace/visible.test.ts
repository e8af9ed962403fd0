import { expect, test } from 'vitest';
import { visible } from './visible';

test('spells out control characters, and keeps the rest', () => {
  expect(visible('\x1b[31mrød\x07\x9b\u202e\t👩‍🔬\r\nb\rc')).toBe('\\x1b[31mrød\\x07\\x9b\\u202e\t👩‍🔬\nb\nc');
});
