import { type Batch, type RewritePlan, slotOf, type TriggerPlan, type TriggerResult, upTo } from '../batch';
import { type Share, shareOf, sum } from '../statistics';
import type { TriggerQuery } from './trigger-set';

/** A prompt counts as triggering from this rate up, as in skill-creator. */
const THRESHOLD = 0.5;

export interface PromptTally extends TriggerQuery {
  /** One for each planned run. */
  cells: { slot: string; result?: TriggerResult }[];
  /** Those that have ended, errors included. */
  runs: number;
  triggered: number;
  errors: number;
  /** The most frequent first. */
  winners: [skill: string, runs: number][];
  verdict: 'passed' | 'failed' | 'error' | 'unfinished';
}

/** The shares count runs, and leave out those that ended in an error. */
export interface TriggerScore {
  passed: number;
  prompts: number;
  errors: number;
  /** Of the runs that loaded the skill, those that should have. */
  precision: Share;
  /** Of the runs that should have loaded it, those that did. */
  recall: Share;
  /** Runs that went as they should. */
  right: Share;
}

export function tallyPrompts({ plan, results }: Batch<TriggerPlan | RewritePlan>, arm = 0): PromptTally[] {
  return plan.queries.map(({ query, should_trigger }, item) => {
    const cells = upTo(plan.runs).map((run) => {
      const slot = slotOf(arm, item, run);
      const result = results[slot];
      return { slot, result: result && 'outcome' in result ? result : undefined };
    });
    const ended = cells.flatMap(({ result }) => result ?? []);
    const triggered = ended.filter(({ outcome }) => outcome === 'triggered').length;
    const errors = ended.filter(({ outcome }) => outcome === 'error').length;
    const isRight = triggered / plan.runs >= THRESHOLD === should_trigger;
    const verdict = ended.length < plan.runs ? 'unfinished' : errors > 0 ? 'error' : isRight ? 'passed' : 'failed';
    const winners = countEach(ended.flatMap(({ winner }) => winner ?? []));
    return { query, should_trigger, cells, runs: ended.length, triggered, errors, winners, verdict };
  });
}

export function scoreOf(tallies: readonly PromptTally[]): TriggerScore {
  const totals = (should: boolean): [triggered: number, counted: number] => {
    const own = tallies.filter(({ should_trigger }) => should_trigger === should);
    return [sum(own.map(({ triggered }) => triggered)), sum(own.map(({ runs, errors }) => runs - errors))];
  };
  const [[hits, positives], [falseAlarms, negatives]] = [totals(true), totals(false)];
  return {
    passed: tallies.filter(({ verdict }) => verdict === 'passed').length,
    prompts: tallies.length,
    errors: sum(tallies.map(({ errors }) => errors)),
    precision: shareOf(hits, hits + falseAlarms),
    recall: shareOf(hits, positives),
    right: shareOf(hits + negatives - falseAlarms, positives + negatives),
  };
}

/** What happened in the runs that did not load the skill, such as "radio-calls won 2, no skill loaded in 1". */
export function describeMisses({ winners, runs, errors }: PromptTally, skill: string): string {
  const none = runs - errors - sum(winners.map(([, won]) => won));
  return [
    ...winners.filter(([name]) => name !== skill).map(([name, won]) => `${name} won ${won}`),
    ...(none > 0 ? [`no skill loaded in ${none}`] : []),
    ...(errors > 0 ? [`${errors} ended in an error`] : []),
  ].join(', ');
}

/** Each text with how often it occurs, the most frequent first. */
export function countEach(texts: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
