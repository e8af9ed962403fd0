import { expect, test } from 'vitest';
import { rankSkills } from './ranking';

const skills = [
  { name: 'invoices', description: 'Summarize invoices and receipts. For payroll questions, see salaries.' },
  { name: 'salaries', description: 'Wages and bonuses. Do not use for pensions.' },
  { name: 'cafe-menu', description: 'Dishes, drinks and allergens at the café.' },
];
const choice = (prompt) => rankSkills(prompt, skills).find(({ fits }) => fits)?.name;

test('names the matched words as the prompt spells them', () => {
  expect(rankSkills('Please SUMMARISE this Receipt', skills)).toEqual([
    { name: 'invoices', score: expect.any(Number), matchedWords: ['SUMMARISE', 'Receipt'], fits: true },
  ]);
});

test.each([
  ['A payroll question', 'salaries'],
  ['My pension', undefined],
  ['Use the salaries skill on these invoices and receipts', 'salaries'],
  ['Is the CAFÉ open?', 'cafe-menu'],
  ['Summarize the invoice "drinks and dishes"', 'invoices'],
  ['Compose a sonnet on autumn, drinks and sorrow', undefined],
  ['', undefined],
])('%j loads %s', (prompt, name) => {
  expect(choice(prompt)).toBe(name);
});
