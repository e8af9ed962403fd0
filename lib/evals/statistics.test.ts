import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rouge1 } from './graded/rouge';
import { shareOf, spreadOf } from './statistics';

// From scipy.stats.binomtest(k, n).proportion_ci(method='wilson').
test.each([
  [0, 3, 0.0, 0.561497],
  [1, 1, 0.2065493, 1.0],
  [3, 3, 0.438503, 1.0],
  [2, 3, 0.2076596, 0.9385081],
  [10, 13, 0.4974362, 0.9182047],
  [15, 148, 0.0623864, 0.1604872],
  [81, 263, 0.2552885, 0.3662096],
])('the Wilson interval of %i in %i', (k, n, low, high) => {
  expect(shareOf(k, n).low).toBeCloseTo(low, 6);
  expect(shareOf(k, n).high).toBeCloseTo(high, 6);
});

test('no trials give no rate', () => {
  expect(shareOf(0, 0)).toEqual({ k: 0, n: 0, rate: null, low: 0, high: 1 });
});

test('an interval holds its rate, and mirrors that of the failures', () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(5000), (k, misses) => {
      const [share, mirror] = [shareOf(k, k + misses + 1), shareOf(misses + 1, k + misses + 1)];
      expect(
        [0, share.low, share.rate, share.high, 1].every(
          (value, at, all) => at === 0 || Number(value) >= Number(all[at - 1]),
        ),
      ).toBe(true);
      expect(share.low).toBeCloseTo(1 - mirror.high, 9);
    }),
    { seed: 7 },
  );
});

test('the spread is that of a sample', () => {
  expect(spreadOf([2, 4, 4, 4, 5, 5, 7, 9])).toEqual({ mean: 5, stddev: Math.sqrt(32 / 7), min: 2, max: 9 });
  expect(spreadOf([3]).stddev).toBe(0);
});

// The scores that google-adk 2.17.1 gives these pairs.
test.each([
  ['The boats are leaving at 04:20.', 'A boat leaves at 04:20, or later.', 0.66667],
  ['the the the tide', 'The tide', 0.66667],
  ['', 'Anything', 0.0],
  ['Café öffnet um 9', 'Das Café öffnet', 0.57143],
  ['東京は晴れです', '東京は雨です', 0.76923],
])('ROUGE-1 of %j against %j', (candidate, reference, score) => {
  expect(rouge1(candidate, reference)).toBeCloseTo(score, 4);
});
