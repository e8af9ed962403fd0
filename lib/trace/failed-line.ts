import type { Step } from './step';

/** The last line of a step's own script that its error stream names, as Python, shells and Node write it. */
export function failedLineOf({
  file,
  outcome,
  response,
}: Pick<Step, 'file' | 'outcome' | 'response'>): number | undefined {
  if (!file || outcome !== 'error' || typeof response?.stderr !== 'string') return undefined;
  const lines = response.stderr.split(file).flatMap((after) => /^(?:", line |: line |:)(\d+)/.exec(after)?.[1] ?? []);
  return Number(lines.at(-1)) || undefined;
}
