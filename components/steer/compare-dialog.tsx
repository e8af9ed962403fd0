import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { type ReactNode, useMemo, useState } from 'react';
import { titleOf, useChats } from '@/components/chats/use-chats';
import { type ChatAddress, chatUrl } from '@/components/data/http';
import { chatQuery, useChatQuery } from '@/components/data/open-chat';
import { useRun } from '@/components/data/run';
import { SideBySide } from '@/components/tests/side-by-side';
import { StepMark } from '@/components/timeline/step-row';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/select';
import { Empty, Pending } from '@/components/ui/states';
import type { ChatSummary } from '@/lib/server/api';
import { alignRuns, type StepPair } from '@/lib/trace/align-runs';
import { fieldText } from '@/lib/trace/difference';
import { count } from '@/lib/trace/format';
import type { Step } from '@/lib/trace/step';
import { stepsIn } from '@/lib/trace/steps';
import { visible } from '@/lib/trace/visible';

const ROWS_AT_A_TIME = 200;

const keyOf = ({ userId, id }: Pick<ChatSummary, 'userId' | 'id'>): string => `${userId}/${id}`;

export function CompareDialog({ chat, onClose }: { chat: ChatAddress; onClose: () => void }): ReactNode {
  const own = useChatQuery().data;
  const chats = useChats('');
  const others = chats.data?.pages.flat().filter((other) => keyOf(other) !== keyOf(chat));
  const [picked, setPicked] = useState(own?.origin?.kind === 'fork' ? keyOf(own.origin) : undefined);
  const other = others?.find((each) => keyOf(each) === picked) ?? others?.[0];
  return (
    <Dialog
      wide
      title="Compare two runs"
      description="Steps of the same kind are paired, and what differs is marked."
      onClose={onClose}
    >
      {!others && <Pending query={chats} what="the chats" />}
      {others && !other && <Empty title="There is no other chat">Fork this one at any step to get a second run.</Empty>}
      {others && other && (
        <div className="@container">
          <div className="mb-2 grid grid-cols-[auto_minmax(0,1fr)] items-center justify-items-start gap-x-3 gap-y-1 *:max-w-full @md:grid-cols-2">
            <Badge tone="bad" className="w-5 @md:hidden">
              −
            </Badge>
            <Select aria-label="The other chat" value={keyOf(other)} onChange={({ target }) => setPicked(target.value)}>
              {others.map((each) => (
                <option key={keyOf(each)} value={keyOf(each)}>
                  {titleOf(each)} ·{' '}
                  {new Date(each.updatedAt * 1000).toLocaleString(undefined, {
                    dateStyle: 'short',
                    timeStyle: 'short',
                  })}
                </option>
              ))}
            </Select>
            <Badge tone="good" className="w-5 @md:hidden">
              +
            </Badge>
            <p className="truncate pl-3 font-medium @md:pl-1.5">This chat</p>
          </div>
          <Aligned key={keyOf(other)} other={{ workspace: chat.workspace, userId: other.userId, id: other.id }} />
        </div>
      )}
    </Dialog>
  );
}

function Aligned({ other }: { other: ChatAddress }): ReactNode {
  const { steps } = useRun();
  // A chat that was open a moment ago is still cached as it was before its live entries came.
  const query = useQuery({ ...chatQuery(other), queryKey: ['compared', chatUrl(other)], gcTime: 0 });
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const pairs = useMemo(() => query.data && alignRuns(stepsIn(query.data.entries), steps), [query.data, steps]);
  if (!pairs) return <Pending query={query} what="the other chat" />;
  const differing = pairs.filter(({ same }) => !same).length;
  return (
    <>
      <p role="status" className="mb-2 text-muted">
        {differing === 0
          ? 'The two runs are the same.'
          : `They differ in ${differing} of ${count(pairs.length, 'row')}.`}
      </p>
      <ol aria-label="Aligned steps" className="divide-y overflow-hidden rounded-lg border">
        {pairs.slice(0, limit).map((pair) => (
          <PairRow key={`${pair.left?.id} ${pair.right?.id}`} {...pair} />
        ))}
      </ol>
      {pairs.length > limit && (
        <Button className="mt-3" onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
          Show more
        </Button>
      )}
    </>
  );
}

function PairRow({ left, right, same, fields }: StepPair): ReactNode {
  return (
    <li>
      <span className="sr-only">{same ? 'Same:' : 'Differs:'}</span>
      <div className={clsx('grid grid-cols-1 @md:grid-cols-2 @md:divide-x', !same && 'bg-panel')}>
        <Side step={left} className={right ? '@max-md:hidden' : 'bg-bad/12'} sign={!right && '−'} />
        <Side step={right} className={!left && 'bg-good/12'} sign={!left && '+'} />
      </div>
      {fields.map(({ field, recorded, now }) => (
        <div key={field}>
          {field !== 'text' && (
            <p className="px-3.5 py-1.5 font-semibold text-2xs text-muted wrap-anywhere">{visible(field)}</p>
          )}
          <SideBySide before={fieldText(recorded)} after={fieldText(now)} />
        </div>
      ))}
    </li>
  );
}

interface SideProps {
  step: Step | undefined;
  className: string | false;
  /** Where a row has room for one side only, it tells which run has the step. */
  sign: string | false;
}

function Side({ step, className, sign }: SideProps): ReactNode {
  if (!step) return <span className="px-3 text-muted text-xs leading-8 @max-md:hidden">no such step</span>;
  return (
    <span className={clsx('flex h-8 min-w-0 items-center gap-2 px-3 font-mono text-xs', className)}>
      {sign && <span className="@md:hidden">{sign}</span>}
      <StepMark step={step} />
      <span className="max-w-[75%] shrink-0 truncate font-semibold">{visible(step.name)}</span>
      <span className="truncate text-muted">{visible(step.subject)}</span>
    </span>
  );
}
