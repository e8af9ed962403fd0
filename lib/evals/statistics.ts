/** The normal quantile for a two-sided 95% interval. */
const Z = 1.959963984540054;

/** k of n, with its 95% Wilson interval. With no trials there is no rate, and the interval rules nothing out. */
export interface Share {
  k: number;
  n: number;
  rate: number | null;
  low: number;
  high: number;
}

export interface Spread {
  mean: number;
  /** Of a sample, so 0 for one value. */
  stddev: number;
  min: number;
  max: number;
}

export function shareOf(k: number, n: number): Share {
  if (n === 0) return { k, n, rate: null, low: 0, high: 1 };
  const centre = (k + Z ** 2 / 2) / (n + Z ** 2);
  const half = (Z * Math.sqrt((k * (n - k)) / n + Z ** 2 / 4)) / (n + Z ** 2);
  return { k, n, rate: k / n, low: k === 0 ? 0 : centre - half, high: k === n ? 1 : centre + half };
}

export function overlap(a: Share, b: Share): boolean {
  return a.low <= b.high && b.low <= a.high;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function spreadOf(values: readonly number[]): Spread {
  if (values.length === 0) return { mean: 0, stddev: 0, min: 0, max: 0 };
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / Math.max(1, values.length - 1);
  const sorted = values.toSorted((a, b) => a - b);
  return { mean, stddev: Math.sqrt(variance), min: sorted[0] ?? 0, max: sorted.at(-1) ?? 0 };
}

export function percent(rate: number | null): string {
  return rate === null ? '–' : `${Math.round(rate * 100)}%`;
}

export function describeShare({ k, n, rate, low, high }: Share): string {
  if (rate === null) return 'no runs to count';
  return `${percent(rate)} (${k} of ${n}; 95% interval ${percent(low)} to ${percent(high)})`;
}
