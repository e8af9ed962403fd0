import { describe, expect, test } from 'vitest';
import { editEvalsFile } from './evals-file';
import { readSuite } from './read-suite';
import { caseFolders } from './result-files';
import { trajectoryFault } from './trajectory';

const bytes = (value: unknown) => Buffer.from(JSON.stringify(value, null, 2));
const read = (value: unknown, criteria?: object) =>
  readSuite('evals.json', bytes(value), criteria && bytes({ criteria }));

describe('evals.json', () => {
  const fields = { prompt: 'Do', expectedOutput: 'Done', expectations: ['Is kind', 'Is short'], checks: [] };

  test.each([
    ['skill-creator', { expectations: ['Is kind'] }, { expectations: ['Is kind', 'Is short'] }],
    ['agentskills', { assertions: ['Is kind'] }, { assertions: ['Is kind', 'Is short'] }],
    [
      'agentskills',
      { assertions: [{ name: 'kind', description: 'Is kind' }] },
      {
        assertions: [
          { name: 'kind', description: 'Is kind' },
          { name: 'is-short', description: 'Is short' },
        ],
      },
    ],
  ])('is read and saved in the dialect of %s: %j', (dialect, before, after) => {
    const own = { id: 'first', prompt: 'Do', expected_output: 'Done', files: ['a.csv'], mine: true };
    const file = { skill_name: 'a', extra: 1, evals: [{ ...own, ...before }] };
    expect(read(file)).toMatchObject({
      dialect,
      cases: [{ id: 'first', expectations: ['Is kind'], files: ['a.csv'] }],
    });
    const edited = editEvalsFile('evals.json', bytes(file), 'a', { at: 0, was: 'Do', set: fields });
    expect(JSON.parse(edited)).toEqual({ ...file, evals: [{ ...own, ...after }] });
    const added = JSON.parse(editEvalsFile('evals.json', bytes(file), 'a', { add: fields })).evals[1];
    expect(Object.keys(added)).toEqual(['id', 'prompt', 'expected_output', ...Object.keys(before)]);
  });

  test('judges the expected output of a case that has no check', () => {
    expect(read({ evals: [{ prompt: 'Do', expected_output: 'Done' }] }).cases[0]).toMatchObject({
      id: 1,
      expectations: ['Done'],
    });
  });

  test.each([
    [[{ id: 1 }], 'At evals[0].prompt'],
    [
      [
        { id: 1, prompt: 'a' },
        { id: '1', prompt: 'b' },
      ],
      'two cases with the id',
    ],
    [[{ prompt: 'a', checks: [{ type: 'state', key: 'k', equal: 1 }] }], '"equal"'],
    [[{ prompt: 'a', checks: [{ type: 'matches', pattern: '(' }] }], 'not a regular expression'],
  ])('is refused with the cause: %j', (evals, cause) => expect(() => read({ evals })).toThrow(cause));

  test('ids become folders that stay apart and inside', () => {
    const { cases } = read({ evals: [1, '../x', 'A', 'a'].map((id) => ({ id, prompt: 'p' })) });
    expect(caseFolders({ cases })).toEqual(['eval-1', 'eval-___x', 'eval-A', 'eval-a.4']);
  });
});

describe('an ADK evalset', () => {
  const turn = {
    user_content: { role: 'user', parts: [{ text: 'Tides?' }] },
    final_response: { role: 'model', parts: [{ text: 'At six.' }] },
    intermediate_data: { tool_uses: [{ name: 'load_skill', args: { skill_name: 'tides' } }] },
  };
  const evalset = {
    eval_set_id: 'set',
    eval_cases: [
      { eval_id: 'simulated', conversation_scenario: { starting_prompt: 'Hi' } },
      {
        eval_id: 'tides',
        conversation: [turn],
        session_input: { app_name: 'a', user_id: 'u', state: { port: 'Wick' } },
        rubrics: [{ rubric_id: 'r', rubric_content: { text_property: 'Is polite' } }],
        final_session_state: { port: 'Wick' },
      },
    ],
  };

  test('gives its calls, answer, state and rubrics as checks, and names what it leaves out', () => {
    const { cases, warnings } = read(evalset);
    expect(warnings).toEqual([expect.stringContaining('simulated is left out')]);
    expect(cases).toMatchObject([{ id: 'tides', state: { port: 'Wick' }, expectations: ['Is polite'] }]);
    expect(cases[0].checks).toMatchObject([
      { type: 'trajectory', match: 'IN_ORDER', turns: [turn.intermediate_data.tool_uses] },
      { type: 'response_match', references: ['At six.'], threshold: 0.8 },
      { type: 'state', key: 'port', equals: 'Wick' },
    ]);
  });

  test('follows test_config.json, in the older form too', () => {
    const older = [{ query: 'Tides?', reference: 'At six.', expected_tool_use: [] }];
    const criteria = { tool_trajectory_avg_score: { threshold: 1, match_type: 'EXACT' }, safety_v1: 0.8 };
    expect(read(older, criteria).cases[0].checks).toMatchObject([
      { type: 'trajectory', match: 'EXACT' },
      { type: 'unknown_criterion', name: 'safety_v1' },
    ]);
  });

  test.each([
    ['IN_ORDER', 'list a b', undefined],
    ['IN_ORDER', 'b a', 'Expected b({}), but it did not follow.'],
    ['ANY_ORDER', 'b list a', undefined],
    ['EXACT', 'a b', undefined],
    ['EXACT', 'list a b', 'Expected a({}), but got list({}).'],
    ['EXACT', 'a b c', 'c({}) was not expected.'],
  ] as const)('%s matching of "a b" against %j', (match, made, fault) => {
    const calls = (names: string) => names.split(' ').map((name) => ({ name, args: {} }));
    expect(trajectoryFault(calls('a b'), calls(made), { match, ignoreArgs: false })).toBe(fault);
  });
});
