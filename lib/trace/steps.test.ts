import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIVE, anyEntries, entry, exchange, prompt, reply } from '@/test/entries';
import { callsOf } from './event';
import { foldState } from './state';
import { describeChange, turnsOf } from './steps';

const stepsOf = (entries) => turnsOf(entries).flatMap((turn) => turn.steps);

test('joins each call with its result, under the prefix of its turn', () => {
  const steps = stepsOf([
    prompt('Tides?', { turn: { model: 'm', toolPrefix: 'p' } }),
    ...exchange([{ name: 'p_list_skills', response: { result: '<skill></skill><skill></skill>' } }]),
    ...exchange([{ name: 'p_load_skill', args: { skill_name: 'tides' } }]),
    ...exchange([{ name: 'p_run_skill_script', args: { skill_name: 'tides', file_path: 'x.py' } }]),
    ...exchange([{ name: 'load_skill', args: { n: 1 }, response: { error: 'Not on offer' } }]),
    reply([{ text: 'At\nnoon.' }]),
  ]);
  expect(steps.map(({ level, name, subject, outcome }) => [level, name, subject, outcome])).toEqual([
    [undefined, 'prompt', 'Tides?', 'ok'],
    ['L1', 'p_list_skills', '2 skills', 'ok'],
    ['L2', 'p_load_skill', 'tides', 'ok'],
    ['L3', 'p_run_skill_script', 'scripts/x.py', 'ok'],
    [undefined, 'load_skill', 'n: 1', 'error'],
    [undefined, 'reply', 'At noon.', 'ok'],
  ]);
});

test.each([
  [{ status: 'error', stderr: 'Traceback\nValueError: no\n' }, 'error', 'ValueError: no'],
  [{ status: 'warning', stderr: 'careful' }, 'warning', undefined],
  [{ exit_code: 2, stderr: '' }, 'error', 'The script failed.'],
  [{ exit_code: -15, timed_out: true }, 'error', 'The script timed out.'],
  [{ exit_code: 0, stderr: 'log' }, 'ok', undefined],
])('reads the outcome of a script from %j', (response, outcome, problem) => {
  const [step] = stepsOf(exchange([{ name: 'run_skill_script', response }]));
  expect([step.outcome, step.problem]).toEqual([outcome, problem]);
});

test('puts each change of state on the call that made it', () => {
  const loads = [{ name: 'load_skill' }, { name: 'load_skill' }, { name: 'other' }];
  const delta = { [ACTIVE]: ['a', 'b'] };
  const calls = {
    'fc-1': { durationMs: 1, stateDelta: { [ACTIVE]: ['a'] } },
    'fc-2': { durationMs: 1, stateDelta: delta },
  };
  const changes = (notes) => stepsOf(exchange(loads, delta, notes)).map((step) => step.changes.map(describeChange));
  expect(changes({ calls })).toEqual([['+ a'], ['+ b'], []]);
  expect(changes({})).toEqual([[], ['+ a + b'], []]);
});

test('a call waits until its turn ends', () => {
  const open = [prompt('Go'), exchange([{ name: 'other' }])[0]];
  expect(stepsOf(open)[1].outcome).toBe('pending');
  expect(stepsOf([...open, entry({ errorCode: 'STOPPED' })])[1].outcome).toBe('unanswered');
  expect(stepsOf([...open, prompt('Next')])[1].outcome).toBe('unanswered');
});

test('growing a chat gives the same turns as reading it whole', () => {
  fc.assert(
    fc.property(anyEntries, (entries) => {
      const grown = entries.reduce((turns, _, index) => turnsOf(entries.slice(0, index + 1), { k: 1 }, turns), []);
      expect(grown).toEqual(turnsOf(entries, { k: 1 }));
    }),
    { seed: 1 },
  );
});

test('steps have ids of their own, and lose no call and no change of state', () => {
  fc.assert(
    fc.property(anyEntries, (entries) => {
      const steps = stepsOf(entries);
      const events = entries.map(({ event }) => event);
      expect(new Set(steps.map(({ id }) => id)).size).toBe(steps.length);
      expect(steps.flatMap(({ call }) => call ?? [])).toEqual(events.flatMap(({ content }) => callsOf(content)));
      const inOrder = steps.toSorted((a, b) => (a.resultIndex ?? a.entryIndex) - (b.resultIndex ?? b.entryIndex));
      const changes = inOrder.flatMap((step) => step.changes.map(({ key, after }) => [key, after]));
      expect(Object.fromEntries(changes)).toEqual(foldState({}, events));
    }),
    { seed: 1 },
  );
});

test.each([
  ['# Tides\n\nLeave at **04:20**, see **`go.sh`**.', 'Tides Leave at 04:20, see go.sh.'],
  ['> [Wick](https://example.com)\n```text\n3 m\n```', 'Wick 3 m'],
  ['`2**8 + 2**4` is in __init__, #1 of a[0]', '2**8 + 2**4 is in __init__, #1 of a[0]'],
])('sums up the reply %j without its marks, but a prompt as it was typed', (text, subject) => {
  const steps = stepsOf([prompt('**Tides**?'), reply([{ text }])]);
  expect(steps).toMatchObject([{ subject: '**Tides**?' }, { subject, text }]);
});
