import type { Progress } from './progress';

/** Only the end of a running script's output is kept; its result brings the rest. */
const OUTPUT_TAIL = 20_000;

/** The sum of the progress since the last entry. */
export interface Underway {
  text: string;
  /** Both streams as they came, by call id. */
  output: Record<string, string>;
  asking?: Extract<Progress, { type: 'asking' }>;
  waiting?: { until: number; reason: string };
}

export const NOTHING_UNDERWAY: Underway = { text: '', output: {} };

export function addProgress({ text, output }: Underway, progress: Progress): Underway {
  switch (progress.type) {
    case 'text':
      return { text: text + progress.text, output };
    case 'output': {
      const printed = (output[progress.callId] ?? '') + progress.text;
      return { text, output: { ...output, [progress.callId]: printed.slice(-OUTPUT_TAIL) } };
    }
    case 'asking':
      return { text, output, asking: progress };
    case 'waiting':
      return { text: '', output, waiting: { until: progress.until, reason: progress.reason } };
  }
}
