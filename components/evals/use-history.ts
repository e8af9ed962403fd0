import { useSelection } from '@/components/data/selection';
import { useStatus } from '@/components/data/workspace';
import type { BatchSummary } from '@/lib/evals/headline';
import { useBatchList, useRunSettings } from './evals-data';

export interface History {
  /** Newest first. */
  all: BatchSummary[];
  running: BatchSummary[];
  /** The one that the person picked from the list. */
  picked?: BatchSummary;
}

export function useHistory(belongs: (batch: BatchSummary) => boolean): History {
  const all = useBatchList().data?.batches.filter(belongs) ?? [];
  const id = useSelection(({ batch }) => batch);
  return {
    all,
    running: all.filter(({ status }) => status === 'running'),
    picked: all.find((batch) => String(batch.id) === id),
  };
}

/** The batch under way, else the last one with the model in use, else the last of all. */
export function latestOf(batches: readonly BatchSummary[], model: string): BatchSummary | undefined {
  return (
    batches.findLast(({ status }) => status === 'running') ??
    batches.find((batch) => batch.model.id === model) ??
    batches[0]
  );
}

/** The model in use, then those to compare it with. */
export function useModels(): string[] {
  const compare = useRunSettings((settings) => settings.compare);
  return [...new Set([useStatus().model, ...compare.split(/[\s,]+/).filter(Boolean)])];
}

export function formatWhen(time: number): string {
  return new Date(time).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  });
}
