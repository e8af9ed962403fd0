import { queryOptions, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { SkillView, Status, WorkspacePreferences, WorkspaceView } from '@/lib/server/api';
import { requestJson, workspaceUrl } from './http';
import { queryClient } from './query-client';

export const statusQuery = queryOptions({
  queryKey: ['status'],
  queryFn: () => requestJson<Status>('/api/status'),
});

export function workspaceQuery(name: string): ReturnType<typeof queryOptions<WorkspaceView>> {
  return queryOptions<WorkspaceView>({
    queryKey: ['workspace', name],
    queryFn: ({ signal }) => requestJson(workspaceUrl(name), { signal }),
  });
}

/** The panes are drawn only once both have loaded. */
export const Loaded = createContext<{ status: Status; workspace: WorkspaceView } | null>(null);

function useLoaded(): { status: Status; workspace: WorkspaceView } {
  const loaded = use(Loaded);
  if (!loaded) throw new Error('A pane was drawn outside the workbench.');
  return loaded;
}

export function useStatus(): Status {
  return useLoaded().status;
}

export function useWorkspace(): WorkspaceView {
  return useLoaded().workspace;
}

export function useSavePreferences(showsError = false): UseMutationResult<WorkspaceView, Error, WorkspacePreferences> {
  const { name } = useWorkspace();
  return useMutation({
    // One at a time, so that the last answer holds the last change.
    scope: { id: 'preferences' },
    meta: { showsError },
    mutationFn: (body) => requestJson<WorkspaceView>(workspaceUrl(name), { method: 'PATCH', body }),
    onSuccess: (view) => queryClient.setQueryData(workspaceQuery(name).queryKey, view),
  });
}

/** Whether calls that name this skill are about it, and not about another of the same name. */
export function answersToItsName({ standing }: SkillView): boolean {
  return standing !== 'shadowed' && standing !== 'broken';
}

export function mainFileOf(skill: SkillView): string {
  return skill.files.find((file) => file.toLowerCase() === 'skill.md') ?? 'SKILL.md';
}
