import { type Batch, describeModel, type RewritePlan } from '@/lib/evals/batch';
import { describeShare } from '@/lib/evals/statistics';
import { bestCandidate, candidatesOf, describeOutcome } from '@/lib/evals/triggers/rewrite-report';
import { paint, plain } from '../terminal';

export function rewriteJson(batch: Batch<RewritePlan>): object {
  const candidates = candidatesOf(batch);
  return {
    model: batch.plan.model.id,
    skill: batch.plan.skill,
    descriptions: candidates.map(({ description, trainingScore, heldOutScore }) => ({
      description,
      training: trainingScore.right,
      held_out: heldOutScore.right,
    })),
    best: bestCandidate(candidates)?.description ?? null,
  };
}

export function printRewrite(batch: Batch<RewritePlan>): void {
  const candidates = candidatesOf(batch);
  console.log(`\n${paint('bold', batch.plan.skill)} ${paint('dim', `with ${describeModel(batch.plan.model)}`)}`);
  for (const { arm, description, trainingScore, heldOutScore } of candidates) {
    console.log(`\n${paint('bold', arm === 0 ? 'Now' : `Rewrite ${arm}`)}\n  ${plain(description)}`);
    console.log(`  Right in training ${describeShare(trainingScore.right)}`);
    console.log(`  Right held out    ${describeShare(heldOutScore.right)}`);
  }
  console.log(`\n${describeOutcome(candidates)} Nothing was written.`);
}
