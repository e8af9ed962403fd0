import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Session } from './session';
import { foldState } from './state';

const state = fc.dictionary(fc.constantFrom('a', 'b', 'user:c', 'temp:d', '__proto__'), fc.jsonValue());

it('has the state that its events fold to, and never gives an id twice, wherever it was reopened', () => {
  fc.assert(
    fc.property(state, fc.array(fc.tuple(state, fc.boolean())), (initial, steps) => {
      let session = new Session(initial);
      const expected = new Map(Object.entries(initial));
      for (const [stateDelta, reopen] of steps) {
        session.append({ author: 'agent', invocationId: session.nextId('i'), actions: { stateDelta } });
        for (const [key, value] of Object.entries(stateDelta)) expected.set(key, value);
        if (reopen) session = new Session(initial, session.entries);
      }
      expected.delete('temp:d');
      const events = session.entries.map(({ event }) => event);
      expect(new Map(Object.entries(session.state))).toEqual(expected);
      expect(foldState(initial, events)).toEqual(session.state);
      expect(events.map(({ id, invocationId }) => [id, invocationId])).toEqual(
        events.map((_, n) => [`e-${n + 1}`, `i-${n + 1}`]),
      );
    }),
    { seed: 1 },
  );
});

it('does not keep an entry that could not be stored', () => {
  const session = new Session({}, [], () => {
    throw new Error('Disk full');
  });
  expect(() => session.append({ author: 'user', invocationId: 'i-1', actions: { stateDelta: { a: 1 } } })).toThrow(
    'Disk full',
  );
  expect([session.entries, session.state]).toEqual([[], {}]);
});
