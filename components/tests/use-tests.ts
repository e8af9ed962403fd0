import { skipToken, type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { chatUrl, request, requestJson, workspaceUrl } from '@/components/data/http';
import { useChatAddress } from '@/components/data/open-chat';
import { useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { flushEdits } from '@/components/editor/autosave';
import type { ReplayView, TestsView } from '@/lib/server/tests-api';

export function useTestsUrl(id?: string): string {
  return `${workspaceUrl(useWorkspace().name)}/tests${id ? `/${encodeURIComponent(id)}` : ''}`;
}

export function useTests(): UseQueryResult<TestsView> {
  const url = useTestsUrl();
  return useQuery({ queryKey: ['tests', url], queryFn: ({ signal }) => requestJson<TestsView>(url, { signal }) });
}

/** Replays the tests named, or all. The results come through the live stream. */
export async function runTests(workspace: string, ids?: string[]): Promise<void> {
  await flushEdits();
  await request(`${workspaceUrl(workspace)}/tests`, { method: 'POST', body: { ids } });
}

export function useRunTests(): UseMutationResult<unknown, Error, string[] | undefined> {
  const { name } = useWorkspace();
  return useMutation({ mutationFn: (ids) => runTests(name, ids) });
}

/** Whether a replay has the chat's place: a test's, or that of the open chat. */
export function useShowsReplay(): boolean {
  return useSelection(({ test, replay, chat }) => !!test || (!!replay && !!chat));
}

/** The replay on show. Null for a test that has not been replayed with the files as they are. */
export function useReplayQuery(): UseQueryResult<ReplayView | null> {
  const id = useSelection(({ test }) => test);
  const testUrl = useTestsUrl(id);
  const chat = useChatAddress();
  const shown = useShowsReplay();
  const url = id ? testUrl : chat && `${chatUrl(chat)}/replay`;
  return useQuery<ReplayView | null>({
    queryKey: [id ? 'tests' : 'replay', 'latest', url],
    queryFn: shown && url ? ({ signal }) => requestJson(url, { signal, method: id ? undefined : 'POST' }) : skipToken,
    gcTime: 0,
  });
}

export function testName(id: string): string {
  return id.replace(/\.json(?=#|$)/i, '');
}
