import type { SideName } from './sides';

export interface Row {
  work: string;
  unit: 'ms' | 'MB';
  samples: Partial<Record<SideName, number[]>>;
  /** How many times better than the best peer it should be. */
  goal?: number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function figure(value: number, unit: string): string {
  return `${value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`;
}

export const HEADER =
  '| Work | Skillyard | ADK Python | ADK JS | Against the best peer | Goal |\n|---|--:|--:|--:|--:|---|';

export function lineOf({ work, unit, samples, goal }: Row): string {
  const medians = [samples.Skillyard, samples['ADK Python'], samples['ADK JS']].map(
    (values) => values && median(values),
  );
  const [ours, ...peers] = medians;
  const ratio = Math.min(...peers.filter((value) => value !== undefined)) / (ours ?? Number.NaN);
  const verdict = goal && Number.isFinite(ratio) ? `${goal}×, ${ratio >= goal ? 'met' : 'missed'}` : '';
  const cells = medians.map((value) => (value === undefined ? '' : figure(value, unit)));
  return `| ${[work, ...cells, Number.isFinite(ratio) ? `${ratio.toFixed(2)}×` : '', verdict].join(' | ')} |`;
}

/** The sides take turns in short rounds, so that a busy moment of the machine falls on all alike. The first only warms up. */
export async function inRounds<Side extends { name: SideName }>(
  sides: readonly Side[],
  rounds: number,
  measure: (side: Side) => Promise<number[]>,
): Promise<Row['samples']> {
  const samples: Row['samples'] = {};
  for (let round = 0; round <= rounds; round++) {
    for (const side of sides) {
      const values = await measure(side);
      if (round > 0) samples[side.name] = [...(samples[side.name] ?? []), ...values];
    }
  }
  return samples;
}

export async function repeat(count: number, measure: (round: number) => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  for (let round = 0; round < count; round++) values.push(await measure(round));
  return values;
}

/** Skillyard's own figures at one size, by what was measured. */
export type Figures = Record<string, number>;

export const GROWTH_HEADER = '| Skills, goldens and chats | 100 of each | 1,000 of each | Growth |\n|---|--:|--:|--:|';

export function growthLines(usual: Figures, tenfold: Figures): string[] {
  return Object.keys(usual).map((work) => {
    const [, name, unit] = /^(.*), (\w+)$/.exec(work) ?? [];
    const growth = usual[work] > 0 ? `${(tenfold[work] / usual[work]).toFixed(1)}×` : '';
    return `| ${[name, figure(usual[work], unit), figure(tenfold[work], unit), growth].join(' | ')} |`;
  });
}
