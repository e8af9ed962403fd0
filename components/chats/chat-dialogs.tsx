import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { chatUrl, request, sessionUrl } from '@/components/data/http';
import { refresh } from '@/components/data/query-client';
import { openNewChat, useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/states';
import type { ChatSummary } from '@/lib/server/api';
import { titleOf } from './use-chats';

interface ChatDialogProps {
  chat: ChatSummary;
  onClose: () => void;
}

export function RenameDialog({ chat, onClose }: ChatDialogProps): ReactNode {
  const workspace = useWorkspace().name;
  const [title, setTitle] = useState(chat.title);
  const rename = (): Promise<Response> =>
    request(chatUrl({ workspace, ...chat }), { method: 'PATCH', body: { title: title.trim() } });
  return (
    <Dialog title="Rename the chat" description="The title shows in the list, and is searched." onClose={onClose}>
      <ChangeForm verb="Rename" look="primary" change={rename} onClose={onClose}>
        <Field label="Title" required value={title} onChange={({ target }) => setTitle(target.value)} />
      </ChangeForm>
    </Dialog>
  );
}

export function DeleteDialog({ chat, onClose }: ChatDialogProps): ReactNode {
  const workspace = useWorkspace().name;

  async function remove(): Promise<void> {
    await request(sessionUrl({ workspace, ...chat }), { method: 'DELETE' });
    if (useSelection.getState().chat === chat.id) openNewChat();
  }

  return (
    <Dialog
      title="Delete the chat?"
      description={`“${titleOf(chat)}” and the files that its scripts made will be gone for good.`}
      onClose={onClose}
    >
      <ChangeForm verb="Delete" look="danger" change={remove} onClose={onClose} />
    </Dialog>
  );
}

interface ChangeFormProps {
  verb: string;
  look: 'primary' | 'danger';
  change: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

function ChangeForm({ verb, look, change, onClose, children }: ChangeFormProps): ReactNode {
  const { mutate, error, isPending } = useMutation({
    mutationFn: change,
    meta: { showsError: true },
    onSuccess: () => {
      refresh('chats');
      onClose();
    },
  });
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        mutate();
      }}
    >
      {children}
      {error && (
        <Notice tone="bad" role="alert">
          {error.message}
        </Notice>
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button look={look} type="submit" disabled={isPending}>
          {verb}
        </Button>
      </DialogActions>
    </form>
  );
}
