import { digestOf } from '../../sha256';
import { UserError } from '../../user-error';
import type { TriggerQuery } from './trigger-set';

const HELD_OUT_SHARE = 0.4;

/**
 * The positions of the prompts that the rewriting model never sees: 40% of each kind. The choice follows from the
 * prompts' text alone, so that trying again gives no new draw, and copies of a prompt stay on one side.
 */
export function holdOut(queries: readonly TriggerQuery[]): number[] {
  const keys = queries.map(({ query }) => digestOf(query.trim().toLowerCase()));
  const held = new Set(
    [true, false].flatMap((should) => {
      const own = [...new Set(keys.filter((_, at) => queries[at]?.should_trigger === should))].sort();
      if (own.length < 2) {
        throw new UserError(
          'invalid',
          'To hold some prompts out, there must be at least two that should load the skill and two that should not.',
        );
      }
      return own.slice(0, Math.round(own.length * HELD_OUT_SHARE));
    }),
  );
  return keys.flatMap((key, at) => (held.has(key) ? at : []));
}
