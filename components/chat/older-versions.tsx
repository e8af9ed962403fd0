import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { useRun } from '@/components/data/run';
import { useSend } from '@/components/data/send';
import { useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { promptToRepeat } from '@/lib/trace/history';

/** Keeps the address of the query within what a server takes. */
const MOST_NAMES = 100;

/** Warns when a skill has been edited since this chat used it. */
export function OlderVersions(): ReactNode {
  const { name } = useWorkspace();
  const { uses, turns } = useRun();
  const { send, busy } = useSend();
  const used = [...uses].filter(([, { version }]) => version).slice(-MOST_NAMES);
  const query = new URLSearchParams(used.map(([skill]) => ['name', skill])).toString();
  const { data: versions } = useQuery({
    queryKey: ['workspace', name, 'versions', query],
    queryFn: ({ signal }) =>
      requestJson<Record<string, string>>(`${workspaceUrl(name)}/skill-versions?${query}`, { signal }),
    enabled: used.length > 0,
    meta: { hasNoPlaceForError: true },
  });
  const edited = used
    .filter(([skill, { version }]) => versions?.[skill] && versions[skill] !== version)
    .map(([skill]) => skill);
  if (edited.length === 0) return null;

  // In this chat the model would still have the old text before it, and need not load the new one.
  const turn = turns.findLast(({ steps }) => steps.some(({ skill }) => skill && edited.includes(skill)));
  const again = turn?.prompt && (
    <Button
      look="link"
      busy={busy}
      onClick={() => send({ text: promptToRepeat(turn), attached: turn.attached, inNewChat: true })}
    >
      Run again in a new chat
    </Button>
  );
  return (
    <Notice tone="warn" role="status" action={again}>
      This chat holds an older version of {edited.join(', ')}.
    </Notice>
  );
}
