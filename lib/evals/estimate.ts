import { SIMULATOR } from '../models/catalogue';
import { count } from '../trace/format';
import type { GradedCase } from './graded/case';
import { sum } from './statistics';
import { REWRITE_ROUNDS } from './triggers/rewrite-report';

/** How many calls a turn takes is the model's choice, so `calls` is what a usual turn would come to. */
export interface Estimate {
  runs: number;
  calls: number;
}

/** `listsFirst`: the catalogue is not in the prompt, so the model spends a call on asking for it. */
export function estimateTriggers(prompts: number, runs: number, listsFirst: boolean): Estimate {
  return { runs: prompts * runs, calls: prompts * runs * (listsFirst ? 2 : 1) };
}

/** The most that it can come to: the old description and each rewrite are tested, and each rewrite is a call. */
export function estimateRewrite(prompts: number, runs: number, listsFirst: boolean): Estimate {
  const tests = estimateTriggers(prompts * (REWRITE_ROUNDS + 1), runs, listsFirst);
  return { ...tests, calls: tests.calls + REWRITE_ROUNDS };
}

/** A turn with the skill loads it, uses one of its files and answers. One without only answers. */
export function estimateGraded(
  cases: readonly GradedCase[],
  { runs, listsFirst, judge, against }: { runs: number; listsFirst: boolean; judge: string; against?: string },
): Estimate {
  const perTurn = 3 + (against ? 3 : 1) + (listsFirst ? 2 : 0);
  const judged = judge === SIMULATOR ? 0 : cases.filter(({ expectations }) => expectations.length > 0).length;
  const turns = sum(cases.map((each) => each.turns.length));
  return { runs: cases.length * runs * 2, calls: (turns * perTurn + judged * 2) * runs };
}

export function describeEstimate(estimates: readonly Estimate[]): string {
  const calls = sum(estimates.map((each) => each.calls));
  return `${count(sum(estimates.map((each) => each.runs)), 'run')}, about ${count(calls, 'model call')}`;
}
