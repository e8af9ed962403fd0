import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import type { ChatView } from '@/lib/server/api';
import type { Entry } from '@/lib/trace/notes';
import { type ChatAddress, chatUrl, OWN_USER, RequestError, requestJson } from './http';
import { useLive, useLiveStream } from './live';
import { RunContext, useFoldedRun } from './run';
import { useSelection } from './selection';
import { useWorkspace } from './workspace';

const NO_ENTRIES: Entry[] = [];

export function chatQuery(chat: ChatAddress): ReturnType<typeof queryOptions<ChatView>> {
  return queryOptions<ChatView>({
    queryKey: ['chat', chatUrl(chat)],
    queryFn: () => requestJson(chatUrl(chat)),
    // It is out of date as soon as the live stream leaves it, and too large to compare.
    gcTime: 1000,
    structuralSharing: false,
  });
}

/** The selected chat; none until the first message of a new one is sent. */
export function useChatAddress(): ChatAddress | undefined {
  const workspace = useWorkspace().name;
  const id = useSelection((selection) => selection.chat);
  const userId = useSelection((selection) => selection.user ?? OWN_USER);
  return useMemo(() => (id ? { workspace, userId, id } : undefined), [workspace, userId, id]);
}

export function useChatQuery(): UseQueryResult<ChatView> {
  const address = useChatAddress();
  return useQuery({ ...chatQuery(address ?? { workspace: '', userId: '', id: '' }), enabled: !!address });
}

export function isGone(error: Error | null): boolean {
  return error instanceof RequestError && error.status === 404;
}

/** Gives the panes the selected chat as their run, and keeps it current. */
export function OpenChat({ children }: { children: ReactNode }): ReactNode {
  const { name, initialState } = useWorkspace();
  const address = useChatAddress();
  const { data, error } = useChatQuery();
  const chat = isGone(error) ? undefined : data;
  useLiveStream(name, chat);

  const entries = useLive((live) => (chat && live.chat === chat ? live.entries : (chat?.entries ?? NO_ENTRIES)));
  const isAtRest = useLive((live) => !(live.chat === chat ? live : chat)?.activity.running);
  const stored = useMemo(
    () => chat && address && { initialState: chat.initialState, url: chatUrl(address) },
    [chat, address],
  );
  const unsaved = useMemo(() => ({ initialState }), [initialState]);
  const run = useFoldedRun(stored ?? unsaved, entries, isAtRest);
  return <RunContext value={run}>{children}</RunContext>;
}
