import {
  queryOptions,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { create } from 'zustand';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { queryClient } from '@/components/data/query-client';
import { openChat, select } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { type Batch, DEFAULT_PARALLEL, DEFAULT_RUNS, type Plan } from '@/lib/evals/batch';
import type { BatchSummary } from '@/lib/evals/headline';
import type { BatchList, EvalsOverview, Start, SuiteEdit, SuiteView } from '@/lib/server/evals-api';

/** Edits and starts go one at a time, so that a run has the prompt that was typed just before it. */
const IN_ORDER = { id: 'evals' };

export interface RunSettings {
  runs: number;
  parallel: number;
  /** Model ids, with commas or spaces between them. */
  compare: string;
  judge: string;
  forceLoad: boolean;
}

export const useRunSettings = create<RunSettings>(() => ({
  runs: DEFAULT_RUNS,
  parallel: DEFAULT_PARALLEL,
  compare: '',
  judge: '',
  forceLoad: false,
}));

export function useEvalsUrl(): string {
  return `${workspaceUrl(useWorkspace().name)}/evals`;
}

export function useSuiteUrl(skill: string): string {
  return `${useEvalsUrl()}/skills/${encodeURIComponent(skill)}`;
}

export function useOverview(): UseQueryResult<EvalsOverview> {
  const url = useEvalsUrl();
  return useQuery({ queryKey: ['workspace', url], queryFn: () => requestJson<EvalsOverview>(url) });
}

export function useSuite(skill: string): UseQueryResult<SuiteView> {
  const url = useSuiteUrl(skill);
  return useQuery({ queryKey: ['workspace', url], queryFn: () => requestJson<SuiteView>(url) });
}

export function useBatchList(): UseQueryResult<BatchList> {
  const url = `${useEvalsUrl()}/batches`;
  return useQuery({
    queryKey: ['evals', url],
    queryFn: () => requestJson<BatchList>(url),
    // The command line stores its results here too, and announces nothing.
    refetchOnWindowFocus: 'always',
    refetchInterval: ({ state }) => state.data?.batches.some(({ status }) => status === 'running') === true && 3000,
  });
}

/** Fetched again only when the list says that it has changed. */
export function batchQuery<P extends Plan>(
  url: string,
  summary: BatchSummary | undefined,
): ReturnType<typeof queryOptions<Batch<P>>> {
  return queryOptions<Batch<P>>({
    queryKey: ['batch', url, summary?.id, summary?.revision, summary?.status],
    queryFn: () => requestJson(`${url}/batches/${summary?.id}`),
    enabled: summary !== undefined,
    gcTime: summary?.status === 'running' ? 0 : 60_000,
  });
}

export function useBatch<P extends Plan>(summary: BatchSummary | undefined): UseQueryResult<Batch<P>> {
  return useQuery({
    ...batchQuery<P>(useEvalsUrl(), summary),
    placeholderData: (last) => (last?.id === summary?.id ? last : undefined),
  });
}

export function useEditSuite(skill: string, showsError = false): UseMutationResult<SuiteView, Error, SuiteEdit> {
  const url = useSuiteUrl(skill);
  const queryKey = ['workspace', url];
  return useMutation({
    scope: IN_ORDER,
    meta: { showsError },
    mutationFn: (body) => requestJson<SuiteView>(url, { method: 'PATCH', body }),
    onMutate(edit) {
      // The table shows an edit at once, and the next edit builds on it.
      if (!('prompts' in edit) || 'add' in edit.prompts) return;
      const { at, set } = edit.prompts;
      void queryClient.cancelQueries({ queryKey });
      queryClient.setQueryData<SuiteView>(queryKey, (view) => {
        const queries = view?.triggerSet.queries.toSpliced(at, 1, ...(set ? [set] : [])) ?? [];
        return view && { ...view, triggerSet: { ...view.triggerSet, queries } };
      });
    },
    onSuccess: (view) => queryClient.setQueryData(queryKey, view),
    onError: () => queryClient.invalidateQueries({ queryKey }),
  });
}

function refreshBatches(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['evals'] });
}

export function useStart(): UseMutationResult<number[], Error, Omit<Start, 'runs' | 'parallel'>> {
  const url = `${useEvalsUrl()}/batches`;
  return useMutation({
    scope: IN_ORDER,
    mutationFn(start) {
      const { runs, parallel } = useRunSettings.getState();
      return requestJson<number[]>(url, { method: 'POST', body: { ...start, runs, parallel } });
    },
    async onSuccess([id], { kind }) {
      await refreshBatches();
      select({ batch: kind === 'rewrite' ? String(id) : undefined });
    },
  });
}

type Action = { cancel: number[] } | { resume: number[] } | { delete: number };

export function useBatchAction(): UseMutationResult<unknown, Error, Action> {
  const url = `${useEvalsUrl()}/batches`;
  return useMutation({
    async mutationFn(action) {
      if ('cancel' in action) return requestJson(`${url}/cancel`, { method: 'POST', body: { ids: action.cancel } });
      if ('delete' in action) return requestJson(`${url}/${action.delete}`, { method: 'DELETE' });
      const body = { parallel: useRunSettings.getState().parallel };
      for (const id of action.resume) await requestJson(`${url}/${id}/resume`, { method: 'POST', body });
    },
    onSettled: refreshBatches,
  });
}

/** Shows a run in the chat and the timeline. */
export function useOpenRun(): (run: { batch: number; slot: string }) => void {
  const [workspace, url] = [useWorkspace().name, useEvalsUrl()];
  return useMutation({
    mutationFn: ({ batch, slot }: { batch: number; slot: string }) =>
      requestJson<{ id: string; userId: string }>(`${url}/batches/${batch}/runs/${slot}`, { method: 'POST' }),
    onSuccess: ({ id, userId }) => openChat(workspace, id, userId),
  }).mutate;
}
