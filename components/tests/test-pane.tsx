import { useMutation } from '@tanstack/react-query';
import { Pencil, Play, Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Transcript } from '@/components/chat/transcript';
import { requestJson } from '@/components/data/http';
import { isGone, useChatAddress } from '@/components/data/open-chat';
import { useRun, useSelectedStep } from '@/components/data/run';
import { closeReplay, openChat, select, useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { openPath } from '@/components/editor/open-path';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { isFocusFree } from '@/components/ui/keep-focus';
import { Pane } from '@/components/ui/pane';
import { columnCount } from '@/components/ui/screen-size';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Empty, Notice, Pending, Spinner } from '@/components/ui/states';
import { mayFail } from '@/lib/evals/goldens/result';
import type { ChatPlace } from '@/lib/server/steer-api';
import type { ReplayView } from '@/lib/server/tests-api';
import type { Difference } from '@/lib/trace/difference';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { DifferenceDetail } from './difference-view';
import { useShownReplay } from './shown-replay';
import { DeleteTestDialog, RenameTestDialog } from './test-dialogs';
import { WorkspaceChoice } from './trace-bar';
import { useReplayQuery, useRunTests, useTests, useTestsUrl } from './use-tests';
import { STATUSES } from './verdict';

/** How the selected test, or the open chat, replays. */
export function TestPane(): ReactNode {
  const id = useSelection(({ test }) => test);
  return <OneTest key={id} id={id} />;
}

function OneTest({ id }: { id: string | undefined }): ReactNode {
  const query = useReplayQuery();
  const replay = useShownReplay();
  const running = useTests().data?.tests.find((test) => test.id === id)?.running || (!id && query.isFetching);
  const { mutate: runTests } = useRunTests();
  const [Dialog, setDialog] = useState<typeof RenameTestDialog>();
  const run = (): void => (id ? runTests([id]) : void query.refetch());

  // Opening a test asks for its replay. Later ones come of saving a file, or of the button.
  const needsFirst = query.data === null && !replay;
  useEffect(() => {
    if (needsFirst && id) runTests([id]);
  }, [needsFirst, id, runTests]);

  const actions = (
    <>
      {running && <Spinner />}
      <IconButton icon={Play} label="Replay again" onClick={run} />
      {id && <IconButton icon={Pencil} label="Rename the test" onClick={() => setDialog(() => RenameTestDialog)} />}
      {id && <IconButton icon={Trash2} label="Delete the test" onClick={() => setDialog(() => DeleteTestDialog)} />}
      <IconButton icon={X} label="Back to the chat" onClick={closeReplay} />
    </>
  );
  return (
    <Pane label="Test" title={id ?? 'Replay'} actions={actions}>
      {isGone(query.error) ? (
        <Empty title="This test is not here">It may have been renamed or deleted.</Empty>
      ) : replay ? (
        <>
          {query.data === null && !running && (
            <Notice
              tone="warn"
              className="m-3.5 mb-0"
              action={
                <Button look="link" onClick={run}>
                  Replay
                </Button>
              }
            >
              The files have changed since this replay.
            </Notice>
          )}
          <Outcome id={id} replay={replay} isCurrent={query.data === replay} />
        </>
      ) : (
        <Pending query={query} what="the replay" className="m-3.5" />
      )}
      {Dialog && id && <Dialog id={id} onClose={() => setDialog(undefined)} />}
    </Pane>
  );
}

function Outcome({
  id,
  replay,
  isCurrent,
}: {
  id: string | undefined;
  replay: ReplayView;
  isCurrent: boolean;
}): ReactNode {
  const { steps, turns, isLoose } = useRun();
  const workspace = useWorkspace();
  const chat = useChatAddress();
  const selected = useSelectedStep();
  const [accepted, setAccepted] = useState<Difference>();
  const { differences, status } = replay;
  const [first] = differences;
  const difference = differences.find(({ callId }) => callId && callId === selected?.call?.id) ?? first;
  const stepOf = ({ callId }: Difference): string | undefined =>
    steps.find(({ call }) => callId && call?.id === callId)?.id;

  // A test opens on its failure. Later replays move the step, but leave the file that is being edited alone.
  const firstStep = first && stepOf(first);
  useEffect(() => {
    if (firstStep) select({ step: firstStep });
  }, [firstStep]);
  const openSource = useEffectEvent(() => {
    if (first?.source && columnCount() > 1) openPath(workspace, first.source.path, first.source.line);
  });
  useEffect(() => openSource(), []);

  // Accept goes with the last difference, and hands the focus to the outcome.
  const outcome = useRef<HTMLDivElement>(null);
  const isSettled = accepted && !difference;
  useEffect(() => {
    if (isSettled && isFocusFree()) outcome.current?.focus();
  }, [isSettled]);

  const asides = <Asides id={id} replay={replay} accepted={difference ? undefined : accepted} />;
  if (difference) {
    return (
      <ScrollBox label="Difference" className="min-h-0 flex-1">
        <DifferenceDetail replay={replay} difference={difference} isCurrent={isCurrent} onAccepted={setAccepted}>
          {differences.length > 1 && (
            <p className="flex flex-wrap items-center text-muted">
              Also differs at step
              {differences
                .filter((other) => other !== difference)
                .slice(0, 20)
                .map((other) => (
                  <Button
                    key={other.step}
                    look="link"
                    className="min-w-6"
                    title={other.title}
                    onClick={() => select({ step: stepOf(other) })}
                  >
                    {other.step}
                  </Button>
                ))}
            </p>
          )}
          {asides}
        </DifferenceDetail>
      </ScrollBox>
    );
  }
  const { label, tone } = STATUSES[status];
  const headline = {
    passed: 'It goes as recorded',
    partial: 'Nothing differs, but not all of it ran',
    broken: 'Something is wrong',
    failed: '',
  }[status];
  return (
    <>
      <ScrollBox ref={outcome} label="Outcome" className="max-h-[70%] shrink-0 space-y-3 border-b p-3.5 @lg:p-5">
        <div>
          <h3 className="font-semibold text-base">
            <Badge tone={tone} className="mr-2 align-[2px]">
              {label}
            </Badge>
            {headline}
          </h3>
          <p className="mt-1 whitespace-pre-line text-muted wrap-anywhere">
            {status === 'passed' &&
              `${count(replay.stepCount, 'step')}. Tools and scripts ran for real, and the model was not called.`}
            {status === 'partial' &&
              `It counts as skipped. The recording stood in for ${visible(replay.standIns.join(', '))}.`}
            {visible(replay.problem ?? '')}
          </p>
        </div>
        {!isLoose && replay.unwritten.length > 0 && (
          <div className="flex flex-wrap gap-2">
            {replay.unwritten.map((source) => (
              <Button key={source.path} onClick={() => openPath(workspace, source.path, source.line)}>
                Write {visible(source.path.split('/').at(-1) ?? '')}
              </Button>
            ))}
          </div>
        )}
        {isLoose && chat && (
          <div className="flex flex-wrap gap-2">
            <WorkspaceChoice chat={chat} />
          </div>
        )}
        {asides}
      </ScrollBox>
      {turns.length > 0 && <Transcript />}
    </>
  );
}

/** What fails no test, but is worth knowing. */
function Asides({
  id,
  replay,
  accepted,
}: {
  id: string | undefined;
  replay: ReplayView;
  accepted?: Difference;
}): ReactNode {
  const url = useTestsUrl(id);
  const record = useMutation({
    mutationFn: () => requestJson<ChatPlace>(`${url}/record`, { method: 'POST' }),
    onSuccess: (chat) => openChat(chat.workspace, chat.id),
  });
  const again = id && (
    <Button look="link" busy={record.isPending} onClick={() => record.mutate()}>
      Record again
    </Button>
  );
  const quoted = accepted?.stillQuoted.map((word) => `“${word}”`).join(', ');
  return (
    <>
      {accepted && (
        <Notice tone="warn" role="status" action={again}>
          The replies after step {accepted.step} were given to the old result, and may no longer fit.
          {quoted && ` They still say ${visible(quoted)}.`}
        </Notice>
      )}
      {id && mayFail(id) && replay.status !== 'passed' && (
        <Notice tone="info">Its name ends in _xfail, so it may fail without failing the suite.</Notice>
      )}
      {replay.remarks.map(({ kind, message }) => (
        <Notice key={message} tone="info" action={kind === 'request' && again}>
          {visible(message)}
        </Notice>
      ))}
    </>
  );
}
