import type { Batch, TriggerPlan } from '../batch';
import { tallyPrompts } from './report';

/** No skill's name has a space. */
const NO_SKILL = 'no skill';
export const ERROR = 'an error';

/** With more columns than this, a grid is mostly empty and too wide to read, so each row lists only its own cells. */
export const WIDEST_GRID = 10;

export interface ConfusionCell {
  runs: { batch: number; slot: string; number: number; query: string }[];
  isRight: boolean;
}

interface Confusion {
  /** What came of a run: each skill that won any, then `NO_SKILL` and `ERROR`. */
  columns: string[];
  /** Two for a skill: the prompts that are meant for it, and those that are not. */
  rows: { skill: string; should: boolean; cells: ConfusionCell[] }[];
}

export function confusionOf(batches: readonly Batch<TriggerPlan>[]): Confusion {
  const runs = batches.map((batch) =>
    tallyPrompts(batch).flatMap(({ query, should_trigger: should, cells }) =>
      cells.flatMap(({ slot, result }, run) => {
        const column = result?.outcome === 'error' ? ERROR : (result?.winner ?? NO_SKILL);
        return result ? { batch: batch.id, slot, number: run + 1, query, should, column } : [];
      }),
    ),
  );
  const names = new Set([...batches.map(({ plan }) => plan.skill), ...runs.flat().map(({ column }) => column)]);
  const columns = [...[...names].filter((name) => name !== NO_SKILL && name !== ERROR), NO_SKILL, ERROR];
  const rows = [true, false].flatMap((should) =>
    batches.flatMap(({ plan: { skill } }, index) => {
      const own = runs[index]?.filter((run) => run.should === should) ?? [];
      const cells = columns.map((column) => ({
        runs: own.filter((run) => run.column === column),
        isRight: column !== ERROR && (column === skill) === should,
      }));
      return own.length > 0 ? { skill, should, cells } : [];
    }),
  );
  return { columns, rows };
}
