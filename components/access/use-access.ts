import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { request, requestJson, workspaceUrl } from '@/components/data/http';
import { queryClient } from '@/components/data/query-client';
import { useWorkspace } from '@/components/data/workspace';
import type { AccessChange, AccessView, NeedsQuery } from '@/lib/server/grants-api';
import type { Need } from '@/lib/trace/need';

const PROGRESS_MS = 400;

export function useAccess(): UseQueryResult<AccessView> {
  const { name } = useWorkspace();
  return useQuery({
    queryKey: ['workspace', name, 'access'],
    queryFn: ({ signal }) => requestJson<AccessView>(`${workspaceUrl(name)}/access`, { signal }),
    refetchInterval: ({ state: { data } }) => (data?.install && !data.install.failure ? PROGRESS_MS : false),
  });
}

export function useNeeds(body: NeedsQuery): Need[] | undefined {
  const { name } = useWorkspace();
  const { data } = useQuery({
    queryKey: ['workspace', name, 'needs', body],
    queryFn: ({ signal }) => requestJson<Need[]>(`${workspaceUrl(name)}/needs`, { method: 'POST', body, signal }),
    meta: { hasNoPlaceForError: true },
  });
  return data;
}

export function useChangeAccess(showsError = false): UseMutationResult<AccessView, Error, AccessChange> {
  const { name } = useWorkspace();
  return useMutation({
    meta: { showsError },
    // The change may hold a secret, which the page has no need to remember.
    gcTime: 0,
    mutationFn: (body) => requestJson<AccessView>(`${workspaceUrl(name)}/access`, { method: 'PATCH', body }),
    onSuccess: (view) => queryClient.setQueryData(['workspace', name, 'access'], view),
  });
}

/** With a need it starts an install. With none it stops the one under way, or forgets one that failed. */
export function useInstall(): UseMutationResult<Response, Error, Pick<Need, 'kind' | 'names'> | undefined> {
  const { name } = useWorkspace();
  return useMutation({
    mutationFn: (body) => request(`${workspaceUrl(name)}/access/install`, { method: body ? 'POST' : 'DELETE', body }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['workspace', name, 'access'] }),
  });
}
