import { type Batch, type RewritePlan, upTo } from '../batch';
import { overlap } from '../statistics';
import { type PromptTally, scoreOf, type TriggerScore, tallyPrompts } from './report';

export const REWRITE_ROUNDS = 3;
export const MAX_DESCRIPTION = 1024;

/** A description with its runs. Arm 0 is the one that the skill had; arm n is the proposal of round n. */
export interface Candidate {
  arm: number;
  description: string;
  training: PromptTally[];
  heldOut: PromptTally[];
  trainingScore: TriggerScore;
  heldOutScore: TriggerScore;
  isComplete: boolean;
}

export function proposalSlot(round: number): string {
  return `proposal-${round}`;
}

export function candidatesOf(batch: Batch<RewritePlan>): Candidate[] {
  const { plan, results } = batch;
  const held = new Set(plan.heldOut);
  return upTo(plan.rounds + 1).flatMap((arm) => {
    const source = arm === 0 ? plan : results[proposalSlot(arm)];
    if (!source || !('description' in source)) return [];
    const tallies = tallyPrompts(batch, arm);
    const [training, heldOut] = [tallies.filter((_, at) => !held.has(at)), tallies.filter((_, at) => held.has(at))];
    const isComplete = tallies.every(({ verdict }) => verdict === 'passed' || verdict === 'failed');
    const scores = { trainingScore: scoreOf(training), heldOutScore: scoreOf(heldOut) };
    return { arm, description: source.description, training, heldOut, ...scores, isComplete };
  });
}

/** The first proposal with the most held-out runs right, if that is more than the old description had. */
export function bestCandidate([current, ...proposals]: readonly Candidate[]): Candidate | undefined {
  const right = ({ heldOutScore }: Candidate): number => heldOutScore.right.k;
  const [best] = proposals.filter(({ isComplete }) => isComplete).toSorted((a, b) => right(b) - right(a));
  return current?.isComplete && best && right(best) > right(current) ? best : undefined;
}

/** For a batch that has finished. */
export function describeOutcome(candidates: readonly Candidate[]): string {
  if (candidates.length === 1)
    return 'Every training prompt went right, so there was no failure to learn from. Add harder prompts.';
  const best = bestCandidate(candidates);
  if (!best) return 'No rewrite did better than the description on the held-out prompts.';
  const mayBeChance = candidates[0] && overlap(best.heldOutScore.right, candidates[0].heldOutScore.right);
  return `Rewrite ${best.arm} did best on the held-out prompts.${mayBeChance ? ' With this few runs, that may be chance.' : ''}`;
}
