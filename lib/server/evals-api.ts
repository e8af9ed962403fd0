// The JSON of the routes for trigger tests and evals.
import type { Plan } from '../evals/batch';
import type { GradedSuite } from '../evals/graded/case';
import type { CaseEdit } from '../evals/graded/evals-file';
import type { BatchSummary } from '../evals/headline';
import type { Waiting } from '../evals/runner';
import type { TriggerEdit, TriggerQuery } from '../evals/triggers/trigger-set';
import type { KeptVersion } from '../evals/version-store';

export interface EvalsOverview {
  /** One for each skill that has a name of its own. A file that cannot be read counts as empty. */
  suites: { skill: string; prompts: number; cases: number; isOffered: boolean; hasProblem: boolean }[];
  /** Whether the model spends a call on asking for the catalogue. */
  listsFirst: boolean;
}

/** A file that does not exist yet is empty. One that cannot be read is empty too, and has a `problem`. */
export interface SuiteView {
  skill: string;
  description: string;
  version?: string;
  /** Why nothing can be run. */
  problem?: string;
  listsFirst: boolean;
  triggerSet: { file: string; queries: TriggerQuery[]; problem?: string };
  /** evals.json, then ADK's evalsets. */
  graded: (GradedSuite & { problem?: string })[];
  earlierVersions: KeptVersion[];
}

export type SuiteEdit = { prompts: TriggerEdit } | { cases: CaseEdit } | { description: string; was: string };

/** Starts a batch for each skill and model. They run one after another. */
export interface Start {
  kind: Plan['kind'];
  skills: string[];
  models: string[];
  runs: number;
  parallel: number;
  file?: string;
  against?: string;
  judge?: string;
  forceLoad?: boolean;
}

export interface BatchList {
  /** Newest first. */
  batches: BatchSummary[];
  /** Those that wait for another to end. */
  queued: number[];
  /** The call that the running batch waits to try again. */
  waiting?: Waiting;
}
