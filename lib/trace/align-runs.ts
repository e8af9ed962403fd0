import { changesBelow } from './compare';
import { align } from './diff-rows';
import type { FieldChange } from './difference';
import type { JsonObject } from './event';
import type { Step } from './step';

export interface StepPair {
  left?: Step;
  right?: Step;
  same: boolean;
  /** What differs, if the two are of one kind. `recorded` is the left one's. */
  fields: FieldChange[];
}

/** Lines up the steps of two runs: prompts with prompts, replies with replies, and calls on the same thing. */
export function alignRuns(left: readonly Step[], right: readonly Step[]): StepPair[] {
  return align(left, right, ({ name, skill, file }) => JSON.stringify([name, skill, file])).map(
    ({ left, right, matched }) => {
      const [a, b] = [contentOf(left), contentOf(right)];
      const fields =
        left?.name === right?.name ? Object.keys(a).flatMap((key) => changesBelow(key, a[key], b[key])) : [];
      return { left, right, same: matched && fields.length === 0, fields };
    },
  );
}

function contentOf(step: Step | undefined): JsonObject {
  const state = Object.fromEntries(step?.changes.map(({ key, after }) => [key, after]) ?? []);
  return {
    text: step?.call ? undefined : (step?.text ?? step?.problem),
    args: step?.call?.args,
    response: step?.response,
    state,
  };
}
