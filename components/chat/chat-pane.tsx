import { SquarePen } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { ChatNeeds } from '@/components/access/chat-needs';
import { useLive } from '@/components/data/live';
import { isGone, useChatAddress, useChatQuery } from '@/components/data/open-chat';
import { useRun } from '@/components/data/run';
import { openNewChat } from '@/components/data/selection';
import { CompareButton } from '@/components/steer/compare-button';
import { RecordingBar, SaveAsTest } from '@/components/tests/save-as-test';
import { TraceBar } from '@/components/tests/trace-bar';
import { Button } from '@/components/ui/button';
import { Pane } from '@/components/ui/pane';
import { Empty, Pending } from '@/components/ui/states';
import { Composer, focusComposer } from './composer';
import { loadMarkdown } from './markdown';
import { OlderVersions } from './older-versions';
import { Transcript } from './transcript';
import { Welcome } from './welcome';

const YourMove = lazy(async () => ({ default: (await import('@/components/steer/your-move')).YourMove }));

function startOver(): void {
  openNewChat();
  focusComposer();
}

export function ChatPane(): ReactNode {
  const address = useChatAddress();
  useEffect(loadMarkdown, []);
  const { isLoose } = useRun();
  const asking = useLive((live) => live.underway.asking);
  const actions = address && (
    <>
      <CompareButton chat={address} />
      {!isLoose && <SaveAsTest chat={address} />}
      <Button look="quiet" onClick={startOver}>
        <SquarePen size={14} /> New chat
      </Button>
    </>
  );
  return (
    <Pane label="Chat" actions={actions}>
      <div className="flex min-h-0 flex-1 flex-col">
        <Conversation />
      </div>
      <div className="mx-auto flex min-h-0 w-full max-w-3xl flex-col gap-2 px-3.5 pb-3.5 @lg:px-5">
        <OlderVersions />
        {!isLoose && <ChatNeeds key={address?.id} />}
        <TraceBar />
        {address && <RecordingBar chat={address} />}
        <Suspense>
          {asking ? <YourMove key={asking.id} id={asking.id} tools={asking.tools} /> : !isLoose && <Composer />}
        </Suspense>
      </div>
      <Announcer />
    </Pane>
  );
}

function Conversation(): ReactNode {
  const address = useChatAddress();
  const query = useChatQuery();
  const { turns, url } = useRun();
  if (isGone(query.error)) {
    return (
      <Empty title="This chat is not here">
        It may have been deleted.{' '}
        <Button look="link" onClick={startOver}>
          Start a new one
        </Button>
      </Empty>
    );
  }
  if (address && !query.data) return <Pending query={query} what="the chat" className="m-5" />;
  return turns.length > 0 ? <Transcript key={url} /> : <Welcome />;
}

/** Tells a screen reader how the turn stands, without reading out every word as it streams. */
function Announcer(): ReactNode {
  const running = useLive((live) => live.activity.running);
  const last = useRun().steps.at(-1);
  return (
    <p role="status" className="sr-only">
      {running
        ? 'The agent is working.'
        : last && (last.kind === 'reply' ? 'The agent has answered.' : 'The turn ended early.')}
    </p>
  );
}
