import { Download, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { download } from '@/components/data/download';
import { chatUrl, OWN_USER } from '@/components/data/http';
import { useChatAddress } from '@/components/data/open-chat';
import { openChat } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Button, IconButton } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { Empty, Pending } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import type { ChatSummary } from '@/lib/server/api';
import { count } from '@/lib/trace/format';
import { titleOf, useChats } from './use-chats';

const RenameDialog = lazyDialog(async () => (await import('./chat-dialogs')).RenameDialog);
const DeleteDialog = lazyDialog(async () => (await import('./chat-dialogs')).DeleteDialog);

type Action = 'rename' | 'delete';

function keyOf({ userId, id }: { userId: string; id: string }): string {
  return `${userId}/${id}`;
}

export function ChatList(): ReactNode {
  const workspace = useWorkspace().name;
  const open = useChatAddress();
  const [search, setSearch] = useState('');
  const [cursor, setCursor] = useState(open && keyOf(open));
  const [dialog, setDialog] = useState<{ action: Action; chat: ChatSummary }>();
  const query = useChats(search.trim());
  const rows = useMemo(() => query.data?.pages.flat().map((chat) => ({ key: keyOf(chat), chat })), [query.data]);
  const close = (): void => setDialog(undefined);

  return (
    <>
      <div className="px-3 pt-2.5 pb-1.5">
        <input
          type="search"
          aria-label="Search chats"
          placeholder="Search titles and messages"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          className="field"
        />
      </div>
      {!rows && <Pending query={query} what="the chats" className="m-3" />}
      {rows?.length === 0 && search && <Empty title={`No chat matches “${search}”`} />}
      {rows?.length === 0 && !search && <Empty title="No chats yet">Every chat is kept, from its first message.</Empty>}
      {rows && rows.length > 0 && (
        <Tree
          label="Chats"
          rows={rows}
          rowHeight={50}
          cursor={cursor}
          selected={open && keyOf(open)}
          onCursor={({ key }) => setCursor(key)}
          onOpen={({ chat }) => openChat(workspace, chat.id, chat.userId === OWN_USER ? undefined : chat.userId)}
          keys={{
            F2: ({ chat }) => setDialog({ action: 'rename', chat }),
            Delete: ({ chat }) => setDialog({ action: 'delete', chat }),
          }}
        >
          {({ key, chat }) => (
            <ChatRow chat={chat} hasCursor={key === cursor} onAction={(action) => setDialog({ action, chat })} />
          )}
        </Tree>
      )}
      {query.hasNextPage && (
        <Button className="m-3" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show older chats
        </Button>
      )}
      {dialog?.action === 'rename' && <RenameDialog chat={dialog.chat} onClose={close} />}
      {dialog?.action === 'delete' && <DeleteDialog chat={dialog.chat} onClose={close} />}
    </>
  );
}

function when(seconds: number): string {
  const date = new Date(seconds * 1000);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

interface ChatRowProps {
  chat: ChatSummary;
  hasCursor: boolean;
  onAction: (action: Action) => void;
}

function ChatRow({ chat, hasCursor, onAction }: ChatRowProps): ReactNode {
  const workspace = useWorkspace().name;
  const tabIndex = hasCursor ? 0 : -1;
  const save = (): void => download(`${chatUrl({ workspace, ...chat })}/trace`, `${titleOf(chat)}.json`);
  return (
    <div className="pt-1.5 pr-2 pb-0.5 pl-3.5">
      <p title={chat.title} className="truncate pr-1.5 font-medium">
        {titleOf(chat)}
      </p>
      <div className="flex h-6 items-center">
        <p className="mr-auto truncate text-muted text-xs">
          {when(chat.updatedAt)} · {count(chat.eventCount, 'event')}
          {chat.origin?.kind === 'trace' && ' · trace'}
          {chat.userId !== OWN_USER && ` · ${chat.userId}`}
        </p>
        <div className={hasCursor ? 'flex *:size-6' : 'hidden *:size-6 pointer-coarse:flex group-hover/row:flex'}>
          <IconButton icon={Pencil} label="Rename" tabIndex={tabIndex} onClick={() => onAction('rename')} />
          <IconButton icon={Download} label="Download" tabIndex={tabIndex} onClick={save} />
          <IconButton icon={Trash2} label="Delete" tabIndex={tabIndex} onClick={() => onAction('delete')} />
        </div>
      </div>
    </div>
  );
}
