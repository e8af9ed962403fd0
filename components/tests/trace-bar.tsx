import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useChats } from '@/components/chats/use-chats';
import { type ChatAddress, chatUrl, requestJson, workspaceUrl } from '@/components/data/http';
import { useChatAddress, useChatQuery } from '@/components/data/open-chat';
import { closeFile, openChat, openNewChat, select } from '@/components/data/selection';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import type { ChatPlace } from '@/lib/server/steer-api';
import { visible } from '@/lib/trace/visible';

const showReplay = (): void => select({ replay: 'on', step: undefined });

/** Below a chat that was opened from a file. Until it has a workspace, this takes the place of the composer. */
export function TraceBar(): ReactNode {
  const chat = useChatAddress();
  const origin = useChatQuery().data?.origin;
  if (!chat || origin?.kind !== 'trace') return null;
  if (origin.hasWorkspace) {
    const replay = (
      <Button look="link" onClick={showReplay}>
        Replay it here
      </Button>
    );
    return (
      <Notice tone="info" action={replay}>
        Opened from {visible(origin.name)}.
      </Notice>
    );
  }
  return (
    <div className="space-y-2.5 rounded-xl border bg-panel p-3.5">
      <p className="wrap-anywhere">
        <strong className="font-semibold">{visible(origin.name)} has no workspace.</strong>{' '}
        <span className="text-muted">With one, its tools run for real and the chat can go on.</span>
      </p>
      <div className="flex flex-wrap gap-2">
        <WorkspaceChoice chat={chat} />
        <Button onClick={showReplay}>Replay it alone</Button>
      </div>
    </div>
  );
}

export function WorkspaceChoice({ chat }: { chat: ChatAddress }): ReactNode {
  const { workspaces } = useStatus();
  const loose = (useChats('').data?.pages.flat() ?? []).filter(
    ({ origin, userId }) => origin?.kind === 'trace' && !origin.hasWorkspace && userId === chat.userId,
  );
  const move = useMutation({
    mutationFn: (target: { workspace: string } | { ids: string[] }) =>
      'workspace' in target
        ? requestJson<ChatPlace>(`${chatUrl(chat)}/workspace`, { method: 'PUT', body: target })
        : requestJson<ChatPlace>(`${workspaceUrl(chat.workspace)}/traces/workspace`, {
            method: 'POST',
            body: { ...target, userId: chat.userId },
          }),
    // The chat is about to leave this address, which is no deletion to be told of.
    onMutate: openNewChat,
    onError: () => openChat(chat.workspace, chat.id),
    onSuccess: ({ workspace, id }, target) => {
      closeFile();
      openChat(workspace, id);
      if ('ids' in target) select({ side: 'tests' });
    },
  });
  return (
    <>
      <Button look="primary" onClick={() => move.mutate({ ids: [chat.id] })}>
        Make a workspace from it
      </Button>
      {loose.length > 1 && (
        <Button onClick={() => move.mutate({ ids: [chat.id, ...loose.map(({ id }) => id)] })}>
          Make one from all {loose.length} traces
        </Button>
      )}
      <Select
        aria-label="Pick a workspace"
        value=""
        onChange={({ target }) => move.mutate({ workspace: target.value })}
      >
        <option value="" disabled>
          Pick a workspace
        </option>
        {workspaces.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </>
  );
}
