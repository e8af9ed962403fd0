import { expect, test } from 'vitest';
import { failedLineOf } from './failed-line';

test.each([
  ['File "/s/scripts/a", line 9, in <module>\nFile "/s/scripts/a", line 4, in f\nFile "/lib/b", line 70', 4],
  ['scripts/a: line 3: nope: command not found', 3],
  ['Something else failed on line 8', undefined],
])('%j', (stderr, line) => {
  expect(failedLineOf({ file: 'scripts/a', outcome: 'error', response: { stderr } })).toBe(line);
});
