import {
  type InfiniteData,
  keepPreviousData,
  type UseInfiniteQueryResult,
  useInfiniteQuery,
} from '@tanstack/react-query';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { useWorkspace } from '@/components/data/workspace';
import type { ChatSummary } from '@/lib/server/api';
import { PAGE_SIZE } from '@/lib/sessions/page-size';

export function useChats(search: string): UseInfiniteQueryResult<InfiniteData<ChatSummary[]>> {
  const { name } = useWorkspace();
  return useInfiniteQuery({
    queryKey: ['chats', name, search],
    queryFn: ({ pageParam, signal }) => {
      const query = new URLSearchParams({ ...(search && { q: search }), ...(pageParam && { before: pageParam }) });
      return requestJson<ChatSummary[]>(`${workspaceUrl(name)}/chats?${query}`, { signal });
    },
    initialPageParam: '',
    getNextPageParam: (page) => (page.length < PAGE_SIZE ? undefined : page.at(-1)?.updatedAt.toString()),
    placeholderData: keepPreviousData,
  });
}

export function titleOf({ title }: ChatSummary): string {
  return title || 'Empty chat';
}
