// The JSON of the routes about tests and replays.
import type { TestResult, TestStatus } from '../evals/goldens/result';
import type { Source } from '../evals/goldens/source-of';
import type { Difference } from '../trace/difference';
import type { JsonObject } from '../trace/event';
import type { Entry } from '../trace/notes';

export interface TestSummary {
  /** The file's name; for a case of an evalset, followed by `#` and the case's id. */
  id: string;
  file: string;
  /** Absent until it has been replayed with the files as they are now. */
  status?: TestStatus;
  durationMs?: number;
  running: boolean;
}

export interface TestsView {
  tests: TestSummary[];
  replayOnSave: boolean;
}

export interface DifferenceView extends Difference {
  source?: Source;
  /** The other tests that differ for the same cause. */
  alsoIn: { test: string; difference: Difference }[];
}

export interface ReplayView extends TestResult {
  /** Its requests and files lie below `replays/<replayId>`. */
  replayId: string;
  differences: DifferenceView[];
  entries: Entry[];
  initialState: JsonObject;
  canAccept: boolean;
  /** The files to write for a partial test to run in full. */
  unwritten: Source[];
}

export interface Acceptance {
  /** The replay that the person saw. */
  replayId: string;
  cause: string;
  /** The other tests to accept it in. */
  alsoIn: string[];
}
