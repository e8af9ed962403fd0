import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ModelRequest, RequestHead } from '@/lib/trace/request';
import { requestJson } from './http';
import { useRun } from './run';

/** A stored part of the chat, which never changes. */
function useStored<Result>(path: string | undefined): UseQueryResult<Result> {
  const { url } = useRun();
  return useQuery<Result>({
    queryKey: ['stored', url, path],
    queryFn: url && path ? ({ signal }) => requestJson(`${url}/${path}`, { signal }) : skipToken,
    // A request holds the whole history, so stepping through a long chat must not keep them all.
    gcTime: 5000,
  });
}

export function useRequest(entryIndex: number | undefined): UseQueryResult<ModelRequest> {
  return useStored(entryIndex === undefined ? undefined : `requests/${entryIndex}`);
}

export function useRequestHead(hash: string | undefined): UseQueryResult<RequestHead> {
  return useStored(hash && `heads/${hash}`);
}
