import { count, formatDuration, formatNumber } from '../../trace/format';
import { type Batch, type GradedPlan, type GradedResult, slotOf, upTo } from '../batch';
import { percent, type Spread, spreadOf } from '../statistics';
import type { Verdict } from './case';

interface CheckCounts {
  passed: number;
  failed: number;
  unjudged: number;
  total: number;
}

interface GradedRun {
  slot: string;
  item: number;
  /** From 1. */
  number: number;
  result: GradedResult;
}

export interface ArmSummary extends CheckCounts {
  runs: number;
  errors: number;
  /** Runs in which the skill was loaded. */
  loaded: number;
  passRate: Spread;
  tokens: Spread;
  tokensEstimated: boolean;
  seconds: Spread;
}

export function armLabels({ against }: Pick<GradedPlan, 'against'>): [string, string] {
  return against ? ['This version', `Version ${against.slice(0, 7)}`] : ['With the skill', 'Without it'];
}

export function countChecks(verdicts: readonly Verdict[]): CheckCounts {
  const counted = (outcome: boolean | null): number => verdicts.filter(({ passed }) => passed === outcome).length;
  return { passed: counted(true), failed: counted(false), unjudged: counted(null), total: verdicts.length };
}

/** A check that was not judged has not passed. */
export function passRateOf({ verdicts }: GradedResult): number {
  return verdicts.length && countChecks(verdicts).passed / verdicts.length;
}

/** The runs that are over, of one case or of all. */
export function runsOf({ plan, results }: Batch<GradedPlan>, arm: number, only?: number): GradedRun[] {
  return (only === undefined ? upTo(plan.cases.length) : [only]).flatMap((item) =>
    upTo(plan.runs).flatMap((run) => {
      const slot = slotOf(arm, item, run);
      const result = results[slot];
      return result && result.judging !== 'pending' ? { slot, item, number: run + 1, result } : [];
    }),
  );
}

export function summariseArm(batch: Batch<GradedPlan>, arm: number, only?: number): ArmSummary {
  const results = runsOf(batch, arm, only).map(({ result }) => result);
  return {
    ...countChecks(results.flatMap(({ verdicts }) => verdicts)),
    runs: results.length,
    errors: results.filter(({ error }) => error).length,
    loaded: results.filter(({ skillLoaded }) => skillLoaded).length,
    passRate: spreadOf(results.filter(({ verdicts }) => verdicts.length > 0).map(passRateOf)),
    tokens: spreadOf(results.map(({ tokens }) => tokens)),
    tokensEstimated: results.some(({ tokensEstimated }) => tokensEstimated),
    seconds: spreadOf(results.map(({ durationMs }) => durationMs / 1000)),
  };
}

/** With nothing judged, a rate of 0% would be mistaken for a result. */
export function hasPassRate({ passed, failed }: CheckCounts): boolean {
  return passed + failed > 0;
}

export function describeCounts({ passed, failed, unjudged, total }: CheckCounts): string {
  if (total === 0) return 'no checks';
  return `${passed} passed, ${failed} failed${unjudged > 0 ? `, ${unjudged} not judged` : ''}`;
}

/** Pass rate, tokens and time, each as a mean and a standard deviation. */
export function describeArm(arm: ArmSummary): [string, string, string] {
  const spread = ({ mean, stddev }: Spread, format: (value: number) => string): string =>
    `${format(mean)} ± ${stddev ? format(stddev) : 0}`;
  return [
    hasPassRate(arm) ? spread(arm.passRate, percent) : 'not judged',
    `${arm.tokensEstimated ? '≈ ' : ''}${spread(arm.tokens, formatNumber)}`,
    spread(arm.seconds, (seconds) => formatDuration(seconds * 1000)),
  ];
}

/** What a reader must know before trusting the figures. */
export function caveatsOf(batch: Batch<GradedPlan>): string[] {
  const { plan } = batch;
  const own = summariseArm(batch, 0);
  const results = [0, 1].flatMap((arm) => runsOf(batch, arm).map(({ result }) => result));
  const errors = results.flatMap(({ error }) => error ?? []);
  const open = results.flatMap(({ verdicts, error }) =>
    error ? [] : verdicts.filter(({ passed }) => passed === null),
  );
  const unchecked = plan.cases.filter(({ checks, expectations }) => checks.length + expectations.length === 0);
  const unloaded = runsOf(batch, 0).filter(({ result }) => !result.error && !result.skillLoaded).length;
  return [
    errors.length > 0 && `${count(errors.length, 'run')} ended in an error, and passed no check. ${errors[0]}`,
    open.length > 0 &&
      `${count(open.length, 'check')} could not be judged, and did not count as passed. ${open[0]?.evidence}`,
    unloaded > 0 &&
      `The skill was offered but not loaded in ${unloaded} of ${count(own.runs, 'run')}. Force the load to test its instructions alone.`,
    unchecked.length > 0 &&
      `Nothing is checked in ${count(unchecked.length, 'case')}: ${unchecked.map(({ id }) => id).join(', ')}.`,
  ].filter((caveat) => caveat !== false);
}
