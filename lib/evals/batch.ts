// A batch is one start of a suite: its plan, and the results of its runs so far.
import { SIMULATOR } from '../models/catalogue';
import type { GradedCase, Verdict } from './graded/case';
import type { TriggerQuery } from './triggers/trigger-set';

export const DEFAULT_RUNS = 3;
export const MAX_RUNS = 100;
export const MAX_BATCH_RUNS = 20_000;
export const DEFAULT_PARALLEL = 10;
export const MAX_PARALLEL = 64;

export interface ModelName {
  id: string;
  /** Set if it was not the provider's own address that answered. */
  host?: string;
}

interface Common {
  skill: string;
  /** The skill's content hash. */
  version: string;
  model: ModelName;
  /** Of each prompt. */
  runs: number;
}

export interface TriggerPlan extends Common {
  kind: 'triggers';
  description: string;
  queries: TriggerQuery[];
}

export interface RewritePlan extends Omit<TriggerPlan, 'kind'> {
  kind: 'rewrite';
  /** Positions in `queries`. */
  heldOut: number[];
  rounds: number;
}

export interface GradedPlan extends Common {
  kind: 'graded';
  /** Relative to the workspace, where it lies inside. */
  file: string;
  dialect: 'skill-creator' | 'agentskills' | 'adk';
  cases: GradedCase[];
  judge: ModelName;
  /** The version that the baseline runs with. Absent, it runs without the skill. */
  against?: string;
  forceLoad: boolean;
}

export type Plan = TriggerPlan | RewritePlan | GradedPlan;

export interface TriggerResult {
  outcome: 'triggered' | 'not_triggered' | 'error';
  /** The skill under test if it loaded, else the first that did. */
  winner?: string;
  error?: string;
  durationMs: number;
}

interface Proposal {
  description: string;
}

export interface GradedResult {
  verdicts: Verdict[];
  /** The start of the agent's answer. The trace has all of it. */
  answer: string;
  files: string[];
  skillLoaded: boolean;
  tokens: number;
  tokensEstimated: boolean;
  /** Without the waits for a rate limit. */
  durationMs: number;
  toolCalls: number;
  toolErrors: number;
  error?: string;
  /** The judge has yet to answer, or failed to. Resuming asks it again, and keeps the run. */
  judging?: 'pending' | 'failed';
}

export type Result = TriggerResult | Proposal | GradedResult;

export type ResultOf<P extends Plan> = P extends GradedPlan
  ? GradedResult
  : P extends TriggerPlan
    ? TriggerResult
    : TriggerResult | Proposal;

export interface BatchState {
  id: number;
  /** Milliseconds since the epoch. */
  startedAt: number;
  /** `stopped`: cancelled, interrupted, or ended by `problem`. It can be resumed. */
  status: 'running' | 'stopped' | 'finished';
  problem?: string;
}

export interface Batch<P extends Plan = Plan> extends BatchState {
  plan: P;
  results: Record<string, ResultOf<P>>;
}

export function isKind<Kind extends Plan['kind']>(
  batch: Batch,
  kind: Kind,
): batch is Batch<Extract<Plan, { kind: Kind }>> {
  return batch.plan.kind === kind;
}

/** Names one run. An arm is what the prompts are played against: a description, or the skill and its baseline. */
export function slotOf(arm: number, item: number, run: number): string {
  return `${arm}-${item}-${run}`;
}

export function upTo(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function plannedRuns(plan: Plan): number {
  if (plan.kind === 'graded') return plan.cases.length * plan.runs * 2;
  return plan.queries.length * plan.runs * (plan.kind === 'rewrite' ? plan.rounds + 1 : 1);
}

export function describeModel({ id, host }: ModelName): string {
  if (id === SIMULATOR) return 'the simulator (fixed rules, no language model)';
  return host ? `${id} at ${host}` : id;
}
