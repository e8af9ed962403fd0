import { type ReactNode, useState } from 'react';
import { chatUrl, request, sessionUrl } from '@/components/data/http';
import { refresh } from '@/components/data/query-client';
import { openNewChat, useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { ChatSummary } from '@/lib/server/api';
import { titleOf } from './use-chats';

interface ChatDialogProps {
  chat: ChatSummary;
  onClose: () => void;
}

export function RenameDialog({ chat, onClose }: ChatDialogProps): ReactNode {
  const workspace = useWorkspace().name;
  const [title, setTitle] = useState(chat.title);

  async function rename(): Promise<void> {
    await request(chatUrl({ workspace, ...chat }), { method: 'PATCH', body: { title: title.trim() } });
    refresh('chats');
  }

  return (
    <FormDialog
      title="Rename the chat"
      description="The title shows in the list, and is searched."
      action="Rename"
      onSubmit={rename}
      onClose={onClose}
    >
      <Field label="Title" required value={title} onChange={({ target }) => setTitle(target.value)} />
    </FormDialog>
  );
}

export function DeleteDialog({ chat, onClose }: ChatDialogProps): ReactNode {
  const workspace = useWorkspace().name;

  async function remove(): Promise<void> {
    await request(sessionUrl({ workspace, ...chat }), { method: 'DELETE' });
    if (useSelection.getState().chat === chat.id) openNewChat();
    refresh('chats');
  }

  return (
    <FormDialog
      title="Delete the chat?"
      description={`“${titleOf(chat)}” and the files that its scripts made will be gone for good.`}
      action="Delete"
      look="danger"
      onSubmit={remove}
      onClose={onClose}
    />
  );
}
