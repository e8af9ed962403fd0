import type { FunctionCall, JsonObject, Part } from './event';
import type { CallNotes } from './notes';
import type { SkillToolName } from './tool-names';

/** How deep into the skills a step reaches: the catalogue, a skill's instructions, or its files. */
export type Level = 'L1' | 'L2' | 'L3';

/** `pending`: no result yet. `unanswered`: the turn ended without one. */
export type Outcome = 'ok' | 'warning' | 'error' | 'pending' | 'unanswered';

export interface StateChange {
  key: string;
  before: unknown;
  after: unknown;
}

/** One row of the timeline: something said, a call with its result, a bare change of state, or a turn cut short. */
export interface Step {
  /** `<entry>`, `<entry>.<n>` for its nth call, or `<entry>.end`. It does not change as the chat grows. */
  id: string;
  kind: 'prompt' | 'reply' | 'call' | 'state' | 'ending';
  /** The tool's name as called, the `errorCode` of an ending, else the kind. */
  name: string;
  /** One short line: the skill, the file, the arguments or the start of the text. */
  subject: string;
  outcome: Outcome;
  /** What went wrong, in full. */
  problem?: string;
  /** An estimate of what the step added to the context. */
  tokens: number;
  /** The tool's time. */
  durationMs?: number;
  /** The model's time, on the first step of each reply. */
  modelMs?: number;
  changes: StateChange[];
  entryIndex: number;
  /** Of a prompt or a reply; on an ending, what the model had written by then. */
  text?: string;
  thought?: string;
  // The rest are a call's.
  call?: FunctionCall;
  tool?: SkillToolName;
  level?: Level;
  skill?: string;
  /** Relative to the skill's folder. */
  file?: string;
  forced?: boolean;
  resultIndex?: number;
  response?: JsonObject;
  notes?: CallNotes;
}

export interface Turn {
  /** From 1. */
  number: number;
  /** Its entries are `start` up to, but not including, `end`. */
  start: number;
  end: number;
  prompt: string;
  /** The parts of the prompt that are attached files, if it has any. */
  attached?: Part[];
  stateBefore: JsonObject;
  toolPrefix?: string;
  /** The prompt comes first, unless the events start without one. */
  steps: Step[];
}
