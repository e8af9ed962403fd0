import { type ReactNode, useMemo, useState } from 'react';
import { useLive } from '@/components/data/live';
import { useRun } from '@/components/data/run';
import { useSend } from '@/components/data/send';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import { promptToRepeat } from '@/lib/trace/history';
import { needsIn } from '@/lib/trace/need';
import { InstallNotice, SuspendedNotice } from './access-notices';
import { keyOf, NeedNotice } from './need-notice';
import { useAccess, useNeeds } from './use-access';

/** What the skills in this chat lack, where the person is looking when it matters. */
export function ChatNeeds(): ReactNode {
  const { uses, turns } = useRun();
  const last = turns.at(-1);
  const shown = useMemo(() => needsIn(last?.steps ?? []), [last]);
  const needs = useNeeds({ skills: [...uses.keys()], shown });
  const { data: access } = useAccess();
  const running = useLive((live) => live.activity.running);
  const { send, busy } = useSend();
  const [dismissed, setDismissed] = useState<string[]>([]);
  // The most that was lacking after the last turn. Once less is, the turn is worth another try.
  const [most, setMost] = useState({ end: 0, count: 0 });
  if (last && needs && (most.end !== last.end || needs.length > most.count))
    setMost({ end: last.end, count: needs.length });
  if (!access || !needs) return null;

  const underWay = access.install && !access.install.failure ? access.install.names.join() : undefined;
  const open = needs.filter((need) => !dismissed.includes(keyOf(need)) && need.names.join() !== underWay);
  const offersRetry = last?.prompt && needs.length < most.count && open.length === 0 && !running && !access.install;
  if (open.length === 0 && !access.suspended && !access.install && !offersRetry) return null;
  const again = last && (
    <Button look="link" busy={busy} onClick={() => send({ text: promptToRepeat(last), attached: last.attached })}>
      Ask again
    </Button>
  );
  return (
    <>
      {open.length > 2 && <p className="-mb-1 font-semibold text-2xs text-muted">{open.length} things are needed</p>}
      <ScrollBox label="What this chat needs" className="fades-below max-h-[32dvh] space-y-2">
        <SuspendedNotice access={access} />
        <InstallNotice access={access} />
        {open.map((need) => (
          <NeedNotice key={keyOf(need)} need={need} onDismiss={() => setDismissed([...dismissed, keyOf(need)])} />
        ))}
        {offersRetry && (
          <Notice tone="info" role="status" action={again}>
            That is done. It takes effect in the next turn.
          </Notice>
        )}
      </ScrollBox>
    </>
  );
}
