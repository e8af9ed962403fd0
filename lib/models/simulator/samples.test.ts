import { afterAll, describe, expect, test } from 'vitest';
import { openSandbox } from '@/lib/sandbox/open-sandbox';
import { chatWith } from '@/test/mock-chat';
import { SAMPLE_PATHS } from '@/test/mock-samples';
import { simulator } from './simulator';

describe.each(['auto', 'wasm'] as const)('the samples, with --sandbox %s', async (choice) => {
  const sandbox = await openSandbox({ choice });
  afterAll(() => sandbox.close());
  const ask = (prompt) => chatWith(simulator, `${process.cwd()}/skills`, sandbox)(prompt);

  test.each(Object.entries(SAMPLE_PATHS))('%s', async (prompt, calls) => {
    const turn = await ask(prompt);
    expect(turn.calls).toEqual(calls);
    expect(turn.answer).toMatch(/made.up/);
  });

  test.each([
    ['When is support open in zurich?', 'Europe/Zurich'],
    ['What are the support hours for Atlantis?', 'is not in this sample'],
    ['Will it rain in Seattle tomorrow?', 'Light rain'],
    ['how humid is it in new york right now', 'Humidity in new york: '],
    ['Mountain View humidity', 'Humidity in Mountain View: '],
    ['Humidity Los Angeles', 'Humidity in Los Angeles: '],
    ['What are your business hours in Berlin?', 'Europe/Berlin'],
    ['Is it windy in Rio de Janeiro?', 'The wind in Rio de Janeiro'],
    ['Write my email signature', '> Your Name\n> Skill author\n> you@example.com'],
    [
      'Count the words in "It was the best of times, it was the worst of times"',
      'Words: 12\nReading time: about 4 s\nRepeated most:\n  it (2 times)\n  of (2 times)',
    ],
    ['How many words: -n $(id) * café', 'Words: 4\n'],
    [
      'Make a bar chart of Mon 12, Tue 18, Wed 9, Thu 21, Fri 15',
      'Bars: 5. Highest: Thu (21).\n```\n\nIt saved `chart.svg`',
    ],
    ['Plot Q1: 1,200, Q2: -30.5 and Q3: 900 titled "Sales & <costs>"', 'Bars: 3. Highest: Q1 (1,200).'],
    ['Chart New York 8.3, Los Angeles 3.8', 'Bars: 2. Highest: New York (8.3).'],
  ])('%s', async (prompt, expected) => {
    expect((await ask(prompt)).answer).toContain(expected);
  });
});
