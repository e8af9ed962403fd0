import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Batch, GradedPlan, GradedResult } from '@/lib/evals/batch';
import {
  type ArmSummary,
  armLabels,
  describeArm,
  hasPassRate,
  passRateOf,
  runsOf,
  summariseArm,
} from '@/lib/evals/graded/report';
import type { Spread } from '@/lib/evals/statistics';
import { formatDuration, formatNumber } from '@/lib/trace/format';
import { Tile } from './score-tiles';

interface Measure {
  title: string;
  key: 'passRate' | 'tokens' | 'seconds';
  of(result: GradedResult): number;
  format(difference: number): string;
}

/** In the order of `describeArm`. */
const MEASURES: Measure[] = [
  { title: 'Pass rate', key: 'passRate', of: passRateOf, format: (rate) => `${Math.round(rate * 100)} points` },
  { title: 'Tokens a run', key: 'tokens', of: ({ tokens }) => tokens, format: formatNumber },
  {
    title: 'Time a run',
    key: 'seconds',
    of: ({ durationMs }) => durationMs / 1000,
    format: (seconds) => formatDuration(seconds * 1000),
  },
];

export function Charts({ batch }: { batch: Batch<GradedPlan> }): ReactNode {
  const labels = armLabels(batch.plan);
  const arms = [summariseArm(batch, 0), summariseArm(batch, 1)] as const;
  return (
    <>
      <div className="grid gap-3 @lg:grid-cols-3">
        {MEASURES.map((measure, column) => {
          const isRate = measure.key === 'passRate';
          const scale = isRate ? 1 : Math.max(...arms.map((arm) => arm[measure.key].max)) || 1;
          return (
            <Tile key={measure.key} title={measure.title}>
              <Difference measure={measure} arms={arms} />
              {arms.map((arm, index) => {
                const results = runsOf(batch, index).map(({ result }) => result);
                const values = results.filter(({ verdicts }) => !isRate || verdicts.length > 0).map(measure.of);
                return (
                  <div key={labels[index]} className="pt-1">
                    <p className="mb-1 flex flex-wrap justify-between gap-x-2 text-xs @lg:@max-3xl:flex-col">
                      <span className="text-muted">{labels[index]}</span>
                      <span className="font-medium">{arm.runs > 0 ? describeArm(arm)[column] : 'no runs yet'}</span>
                    </p>
                    <Bar
                      spread={arm[measure.key]}
                      values={isRate && !hasPassRate(arm) ? [] : values}
                      scale={scale}
                      isBaseline={index === 1}
                    />
                  </div>
                );
              })}
            </Tile>
          );
        })}
      </div>
      <p className="text-muted text-xs">
        A bar is the mean, the line one standard deviation each way, and a dot a run.
        {arms[0].tokensEstimated && ' This model reports no token counts, so they are estimates.'}
      </p>
    </>
  );
}

function Difference({
  measure: { key, format },
  arms,
}: {
  measure: Measure;
  arms: readonly [ArmSummary, ArmSummary];
}): ReactNode {
  const isRate = key === 'passRate';
  // Runs that broke off would pass for a cheap or a weak baseline.
  if (arms.some((arm) => arm.runs === 0 || arm.errors > 0 || (isRate && !hasPassRate(arm))))
    return <p className="text-2xl text-muted">–</p>;
  const difference = arms[0][key].mean - arms[1][key].mean;
  const size = format(Math.abs(difference));
  if (size === format(0)) return <p className="font-semibold text-2xl">The same</p>;
  return (
    <p className={clsx('font-semibold text-2xl', isRate && (difference > 0 ? 'text-good' : 'text-bad'))}>
      {key === 'tokens' && arms[0].tokensEstimated && '≈ '}
      {difference > 0 ? '+' : '−'}
      {size}
    </p>
  );
}

function Bar({
  spread: { mean, stddev },
  values,
  scale,
  isBaseline,
}: {
  spread: Spread;
  values: number[];
  scale: number;
  isBaseline: boolean;
}): ReactNode {
  const at = (value: number): number => Math.round(Math.min(1, Math.max(0, value / scale)) * 200) / 2;
  const [low, high] = [`${at(mean - stddev)}%`, `${at(mean + stddev)}%`];
  return (
    <svg aria-hidden="true" className={clsx('h-6 w-full overflow-visible', isBaseline ? 'text-edge' : 'text-accent')}>
      <rect width="100%" height={14} rx={3} className="fill-hover" />
      <rect width={`${at(mean)}%`} height={14} rx={3} className="fill-current opacity-55" />
      {stddev > 0 && (
        <g className="stroke-ink" strokeWidth={1.25}>
          <line x1={low} x2={high} y1={7} y2={7} />
          <line x1={low} x2={low} y1={3} y2={11} />
          <line x1={high} x2={high} y1={3} y2={11} />
        </g>
      )}
      {[...new Set(values.map(at))].map((place) => (
        <circle key={place} cx={`${place}%`} cy={20} r={2.5} className="fill-current opacity-70" />
      ))}
    </svg>
  );
}
