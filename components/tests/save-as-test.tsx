import { useMutation } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { type ChatAddress, chatUrl, requestJson } from '@/components/data/http';
import { useLive } from '@/components/data/live';
import { useChatQuery } from '@/components/data/open-chat';
import { useRun } from '@/components/data/run';
import { openTest } from '@/components/data/selection';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { testName } from './use-tests';

function useSave(chat: ChatAddress, replace: boolean): { onClick: () => void; disabled: boolean; busy: boolean } {
  const running = useLive(({ activity }) => activity.running);
  const { turns } = useRun();
  const save = useMutation({
    mutationFn: () => requestJson<{ id: string }>(`${chatUrl(chat)}/test`, { method: 'POST', body: { replace } }),
    onSuccess: ({ id }) => {
      if (replace) openTest(id);
      else toast.success(`Saved as tests/${id}`, { action: { label: 'Show', onClick: () => openTest(id) } });
    },
  });
  return { onClick: () => save.mutate(), disabled: running || turns.length === 0, busy: save.isPending };
}

export function SaveAsTest({ chat }: { chat: ChatAddress }): ReactNode {
  return (
    <Button look="quiet" {...useSave(chat, false)}>
      <FlaskConical size={14} /> Save as test
    </Button>
  );
}

/** Below a chat that records a test again. */
export function RecordingBar({ chat }: { chat: ChatAddress }): ReactNode {
  const origin = useChatQuery().data?.origin;
  const save = useSave(chat, true);
  if (origin?.kind !== 'recording') return null;
  const replace = (
    <Button look="link" {...save}>
      Replace the test
    </Button>
  );
  return (
    <Notice tone="info" action={replace}>
      A new recording of {testName(origin.file)}. The test keeps the old one until you replace it.
    </Notice>
  );
}
