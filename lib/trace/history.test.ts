import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyEntries, exchange, prompt, reply } from '@/test/entries';
import { contextUse, requestAfter, tokensUpFront } from './context';
import { filesMade, promptToRepeat, skillUses, stateAfter } from './history';
import { foldState } from './state';
import { turnsOf } from './steps';

const stepsOf = (entries) => turnsOf(entries).flatMap((turn) => turn.steps);
const call = (name, args, notes = {}, response = {}) =>
  exchange([{ name, args, response }], undefined, { calls: { 'fc-1': { durationMs: 1, ...notes } } });
const request = { head: 'h', toolNames: [], headTokens: { system: 100, catalogue: 7, tools: 20 }, durationMs: 1 };

test('a skill keeps the version of its instructions, and a refused call counts for nothing', () => {
  const uses = skillUses(
    stepsOf([
      ...call('load_skill', { skill_name: 'a' }, { skillVersion: 'old' }),
      ...call('run_skill_script', { skill_name: 'a', file_path: 'x.py' }, { skillVersion: 'new' }),
      ...call('load_skill_resource', { skill_name: 'a', file_path: 'scripts/x.py' }),
      ...call('load_skill_resource', { skill_name: 'a', file_path: 'references/gone.md' }, {}, { error: 'No' }),
      ...call('load_skill', { skill_name: 'b' }, {}, { error: 'No' }),
    ]),
  );
  expect([...uses]).toEqual([['a', { loaded: true, version: 'old', files: new Map([['scripts/x.py', 'ran']]) }]]);
});

test('only the latest version of a file is listed', () => {
  const made = (hash) => call('run_skill_script', { skill_name: 'a' }, { files: [{ path: 'o', size: 1, hash }] });
  expect(filesMade(stepsOf([...made('1'), ...made('2')])).map(({ hash }) => hash)).toEqual(['2']);
});

test('a turn is repeated with its forced load', () => {
  const [load] = exchange([{ name: 'load_skill', args: { skill_name: 'tides' } }]);
  const [turn] = turnsOf([prompt('When?'), { ...load, notes: { forced: true } }]);
  expect(promptToRepeat(turn)).toBe('/skill tides When?');
});

test('the instructions of a hidden skill leave the context', () => {
  const steps = stepsOf(call('load_skill', { skill_name: 'a' }, {}, { instructions: 'x'.repeat(400) }));
  expect(contextUse(steps, request).L2).toBeGreaterThan(100);
  expect(contextUse(steps, { ...request, hiddenSkills: ['a'] })).toEqual({ chat: 120, L1: 7, L2: 0, L3: 0 });
});

test('loading everything up front saves the loads and reads, but not the scripts', () => {
  const steps = stepsOf(['load_skill', 'load_skill_resource', 'run_skill_script'].flatMap((name) => call(name, {})));
  expect(tokensUpFront(steps, contextUse(steps, request), 1000)).toBe(127 + steps[2].tokens + 1000);
});

test('the request after a step never comes from a later turn', () => {
  const turn = { turn: { model: 'm' } };
  const [asked, answered] = exchange([{ name: 'other' }]);
  const cutShort = [prompt('One', turn), { ...asked, notes: { request } }, answered];
  const next = reply([{ text: 'Done' }], { request });
  const [, step] = stepsOf(cutShort);
  expect(requestAfter([...cutShort, next], step)).toBe(3);
  expect(requestAfter([...cutShort, prompt('Two', turn), next], step)).toBe(1);
});

test('the state and the context after the last step are those of the whole chat', () => {
  fc.assert(
    fc.property(anyEntries, (entries) => {
      const steps = stepsOf(entries);
      const state = [...stateAfter(steps, { k: 1 })].map(([key, { value }]) => [key, value]);
      const events = entries.map(({ event }) => event);
      expect(Object.fromEntries(state)).toEqual(foldState({ k: 1 }, events));
      const { chat, L1, L2, L3 } = contextUse(steps, request);
      expect(chat + L1 + L2 + L3).toBe(steps.reduce((sum, step) => sum + step.tokens, 127));
    }),
    { seed: 1 },
  );
});
