import { type Batch, type BatchState, isKind, type ModelName, type Plan } from './batch';
import { type ArmSummary, hasPassRate, summariseArm } from './graded/report';
import { overlap, percent, type Share, shareOf } from './statistics';
import { scoreOf, type TriggerScore, tallyPrompts } from './triggers/report';

/** What a finished batch came to, in few enough figures to list many. */
export interface Headline {
  /** Trigger runs that went as they should, or the mean pass rate with the skill, over its checks. */
  score: Share;
  /** Runs that ended in an error, or whose judge failed. */
  errors: number;
  triggers?: TriggerScore;
  /** The skill, then its baseline. */
  arms?: [ArmSummary, ArmSummary];
}

export interface BatchSummary extends BatchState {
  kind: Plan['kind'];
  skill: string;
  version: string;
  model: ModelName;
  /** The same for batches that asked the same questions, and can therefore be compared. */
  suite: string;
  file?: string;
  against?: string;
  done: number;
  planned: number;
  /** Changes whenever a result does. */
  revision: number;
  headline?: Headline;
}

export interface Change {
  direction: 'better' | 'worse' | 'same';
  before: Share;
  /** The two intervals overlap. */
  mayBeChance: boolean;
}

export function headlineOf(batch: Batch): Headline | undefined {
  if (isKind(batch, 'triggers')) {
    const triggers = scoreOf(tallyPrompts(batch));
    return { score: triggers.right, errors: triggers.errors, triggers };
  }
  if (!isKind(batch, 'graded')) return undefined;
  const [own, baseline] = [summariseArm(batch, 0), summariseArm(batch, 1)];
  const judgeable = hasPassRate(own) ? own.total : 0;
  const errors = Object.values(batch.results).filter(({ error, judging }) => error ?? judging).length;
  return { score: shareOf(own.passRate.mean * judgeable, judgeable), errors, arms: [own, baseline] };
}

export function sameModel(a: ModelName, b: ModelName): boolean {
  return a.id === b.id && a.host === b.host;
}

/** The last clean batch before this one with the same questions and model. `history` is newest first. */
export function batchBefore(batch: BatchSummary, history: readonly BatchSummary[]): BatchSummary | undefined {
  return history.find(
    ({ id, suite, model, headline }) =>
      id < batch.id && suite === batch.suite && sameModel(model, batch.model) && headline?.errors === 0,
  );
}

/** A batch with errors says nothing about better or worse. */
export function changeOf(batch: BatchSummary, history: readonly BatchSummary[]): Change | undefined {
  const [now, before] = [batch.headline?.score, batchBefore(batch, history)?.headline?.score];
  if (!now || !before || now.rate === null || before.rate === null || batch.headline?.errors) return undefined;
  const direction = Math.abs(now.rate - before.rate) < 1e-9 ? 'same' : now.rate > before.rate ? 'better' : 'worse';
  return { direction, before, mayBeChance: overlap(now, before) };
}

export function describeChange({ direction, before, mayBeChance }: Change): string {
  if (direction === 'same') return 'The same as last time.';
  const doubt = mayBeChance ? ' With this few runs, that may be chance.' : '';
  return `${direction === 'better' ? 'Better' : 'Worse'} than last time (${percent(before.rate)}).${doubt}`;
}
