import { requireLanguageModel } from './ask-for-json';
import type { GradedPlan, RewritePlan, TriggerPlan } from './batch';
import type { GradedSuite } from './graded/case';
import { nameModel, type Rig, skillUnderTest } from './rig';
import { testedVersion } from './tested-skill';
import { REWRITE_ROUNDS } from './triggers/rewrite-report';
import { holdOut } from './triggers/split';
import type { TriggerQuery } from './triggers/trigger-set';

export interface Order {
  skill: string;
  model: string;
  runs: number;
}

interface GradedOrder extends Order {
  /** Absent, the model judges its own runs. */
  judge?: string;
  against?: string;
  forceLoad?: boolean;
}

function common(rig: Rig, { skill, model, runs }: Order): Pick<TriggerPlan, 'skill' | 'version' | 'model' | 'runs'> {
  return { skill, version: testedVersion(skillUnderTest(rig, skill)), model: nameModel(model, rig.credentials), runs };
}

export function planTriggers(rig: Rig, order: Order, queries: TriggerQuery[]): TriggerPlan {
  const { description } = skillUnderTest(rig, order.skill).frontmatter;
  return { kind: 'triggers', ...common(rig, order), description, queries };
}

export function planRewrite(rig: Rig, order: Order, queries: TriggerQuery[]): RewritePlan {
  requireLanguageModel(order.model, 'rewrite a description');
  return { ...planTriggers(rig, order, queries), kind: 'rewrite', heldOut: holdOut(queries), rounds: REWRITE_ROUNDS };
}

export function planGraded(rig: Rig, order: GradedOrder, { file, dialect, cases }: GradedSuite): GradedPlan {
  const { model, judge = model, against, forceLoad = false } = order;
  const judgeName = nameModel(judge, rig.credentials);
  return { kind: 'graded', ...common(rig, order), file, dialect, cases, judge: judgeName, against, forceLoad };
}
