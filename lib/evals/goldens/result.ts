import type { Comparison } from '../../trace/compare';

/** `partial`: nothing differs, but some results came from the recording. `broken`: it could not be replayed. */
export type TestStatus = 'passed' | 'failed' | 'partial' | 'broken';

export interface TestResult extends Comparison {
  status: TestStatus;
  durationMs: number;
  stepCount: number;
  /** What could not run, in words such as "the tool get_wind". */
  standIns: string[];
  /** Why it is broken. */
  problem?: string;
}

export function brokenResult(problem: string): TestResult {
  return { status: 'broken', problem, durationMs: 0, stepCount: 0, differences: [], remarks: [], standIns: [] };
}

/** As in ADK, a test with such a name may fail without failing the suite. */
export function mayFail(file: string): boolean {
  return /_xfail\.json$/i.test(file);
}

/** How a result counts towards a suite's totals. */
export function tallyOf(file: string, status: TestStatus): 'passed' | 'failed' | 'skipped' {
  if (status === 'passed') return 'passed';
  return status === 'partial' || mayFail(file) ? 'skipped' : 'failed';
}
