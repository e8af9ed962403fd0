import { FileUp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { toast } from 'sonner';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { closeFile, openChat, select } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import type { ChatPlace } from '@/lib/server/steer-api';

/** Each run in the files becomes a chat. The first is shown, and a file that is no trace gets its own message. */
export async function openTraces(workspace: string, files: readonly File[]): Promise<void> {
  const opened: ChatPlace[] = [];
  for (const file of files) {
    const url = `${workspaceUrl(workspace)}/traces?${new URLSearchParams({ name: file.name })}`;
    await requestJson<ChatPlace[]>(url, { method: 'POST', body: file }).then(
      (places) => opened.push(...places),
      (error: Error) => toast.error(error.message),
    );
  }
  if (!opened[0]) return;
  closeFile();
  openChat(workspace, opened[0].id);
  if (opened.length > 1) select({ side: 'chats' });
}

export function OpenTraceButton({ className }: { className?: string }): ReactNode {
  const { name } = useWorkspace();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        className={className}
        onClick={() => input.current?.click()}
        title="A golden trace, a session from adk web, or an evalset"
      >
        <FileUp size={14} className="text-muted" /> Open a trace
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        multiple
        hidden
        onChange={({ target }) => {
          void openTraces(name, [...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
