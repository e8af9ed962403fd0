import { type ReactNode, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { requestJson } from '@/components/data/http';
import { queryClient } from '@/components/data/query-client';
import { openWorkspace } from '@/components/data/selection';
import { statusQuery } from '@/components/data/workspace';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Status } from '@/lib/server/api';

export function NewWorkspaceDialog({ onClose }: DialogProps<'new-workspace'>): ReactNode {
  const [name, setName] = useState('');

  async function create(): Promise<void> {
    const status = await requestJson<Status>('/api/workspaces', { method: 'POST', body: { name: name.trim() } });
    queryClient.setQueryData(statusQuery.queryKey, status);
    onClose();
    openWorkspace(name.trim());
  }

  return (
    <FormDialog
      title="New workspace"
      description="An empty folder in Skillyard's data folder, with skills, settings and chats of its own."
      action="Create"
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name" required value={name} onChange={({ target }) => setName(target.value)} />
    </FormDialog>
  );
}
