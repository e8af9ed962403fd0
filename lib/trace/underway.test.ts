import { expect, test } from 'vitest';
import { addProgress, NOTHING_UNDERWAY } from './underway';

test('a retry voids the text so far, and new text ends the wait', () => {
  const waiting = addProgress({ text: 'Half', output: {} }, { type: 'waiting', until: 5, reason: 'Quota' });
  expect(waiting).toEqual({ text: '', output: {}, waiting: { until: 5, reason: 'Quota' } });
  expect(addProgress(waiting, { type: 'text', text: 'Anew' })).toEqual({ text: 'Anew', output: {} });
});

test('keeps the end of a long output', () => {
  const printed = ['x'.repeat(50_000), 'end'].map((text) => ({ type: 'output', callId: 'c', stream: 'stdout', text }));
  const { output } = printed.reduce(addProgress, NOTHING_UNDERWAY);
  expect(output.c).toMatch(/^x{19997}end$/);
});
