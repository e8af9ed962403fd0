import { queryOptions, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { SkillView, Status, WorkspacePreferences, WorkspaceUpdate, WorkspaceView } from '@/lib/server/api';
import { findSkillFile } from '@/lib/skills/paths';
import { requestJson, workspaceUrl } from './http';
import { queryClient } from './query-client';

export const statusQuery = queryOptions({
  queryKey: ['status'],
  queryFn: () => requestJson<Status>('/api/status'),
});

const lastFetched = new Map<string, { revision: string; skills: SkillView[] }>();

async function fetchWorkspace(name: string, signal?: AbortSignal): Promise<WorkspaceView> {
  const last = lastFetched.get(name);
  const url = `${workspaceUrl(name)}?since=${last?.revision ?? ''}`;
  const { revision, ...update } = await requestJson<WorkspaceUpdate>(url, { signal });
  const skills = update.skills.map((each) => (typeof each === 'number' ? (last?.skills[each] as SkillView) : each));
  lastFetched.set(name, { revision, skills });
  return { ...update, skills };
}

export function workspaceQuery(name: string): ReturnType<typeof queryOptions<WorkspaceView>> {
  return queryOptions<WorkspaceView>({
    queryKey: ['workspace', name],
    queryFn: ({ signal }) => fetchWorkspace(name, signal),
  });
}

/** For the code that follows a change, and cannot wait for the live stream to tell of it. */
export async function reloadWorkspace(name: string): Promise<WorkspaceView> {
  const view = await fetchWorkspace(name);
  return queryClient.setQueryData(workspaceQuery(name).queryKey, view) ?? view;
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
  return findSkillFile(skill.files) ?? 'SKILL.md';
}
