import { useLayoutEffect } from 'react';
import { toast } from 'sonner';
import { create } from 'zustand';
import type { Activity, ChatView, LiveMessage } from '@/lib/server/api';
import type { Entry } from '@/lib/trace/notes';
import type { Step } from '@/lib/trace/step';
import { addProgress, NOTHING_UNDERWAY, type Underway } from '@/lib/trace/underway';
import { workspaceUrl } from './http';
import { refresh } from './query-client';
import { openNewChat } from './selection';

/** Messages are applied in batches, so a fast stream costs a few renders a second. */
const BATCH_MS = 40;
const RETRY_MS = 1000;

interface Live {
  /** The chat as it was fetched, and its entries with those that have come since. */
  chat?: ChatView;
  entries: Entry[];
  activity: Activity;
  underway: Underway;
  lost: boolean;
}

const IDLE = { activity: { running: false, queued: [] }, underway: NOTHING_UNDERWAY };

export const useLive = create<Live>(() => ({ ...IDLE, entries: [], lost: false }));

function applyToChat(live: Live, message: LiveMessage): Live {
  switch (message.type) {
    case 'entry':
      if (message.index !== live.entries.length) return live;
      return { ...live, entries: [...live.entries, message.entry], underway: NOTHING_UNDERWAY };
    case 'progress':
      return { ...live, underway: addProgress(live.underway, message.progress) };
    case 'activity':
      return { ...live, activity: message.activity };
    default:
      return live;
  }
}

/** Follows a workspace and at most one chat until the returned function is called. */
function follow(workspace: string, chat: ChatView | undefined): () => void {
  let source: EventSource | undefined;
  let batch: LiveMessage[] = [];
  let batchTimer: ReturnType<typeof setTimeout> | undefined;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;

  function applyBatch(): void {
    useLive.setState((live) => batch.reduce(applyToChat, live));
    batch = [];
    batchTimer = undefined;
  }

  function receive(message: LiveMessage): void {
    if (
      message.type === 'workspace' ||
      message.type === 'status' ||
      message.type === 'chats' ||
      message.type === 'evals' ||
      message.type === 'tests'
    ) {
      refresh(message.type);
      if (message.type === 'workspace') refresh('tests');
    } else if (message.type === 'deleted') {
      toast('The chat was deleted.', { id: 'deleted' });
      openNewChat();
    } else {
      batch.push(message);
      batchTimer ??= setTimeout(applyBatch, BATCH_MS);
    }
  }

  function disconnect(): void {
    source?.close();
    clearTimeout(retryTimer);
    clearTimeout(batchTimer);
    applyBatch();
  }

  function connect(): void {
    disconnect();
    // Browsers allow six connections to a host, which a few background tabs would use up.
    if (document.hidden) return;
    const from = String(useLive.getState().entries.length);
    const query = new URLSearchParams(chat && { user: chat.userId, chat: chat.id, from });
    source = new EventSource(`${workspaceUrl(workspace)}/live?${query}`);
    source.onmessage = ({ data }) => receive(JSON.parse(data));
    source.onopen = () => {
      // The server now sends the progress of the step under way from its start.
      useLive.setState({ lost: false, underway: NOTHING_UNDERWAY });
      // Whatever changed while no stream was open was not announced.
      refresh('status', 'workspace', 'chats', 'tests', 'evals');
    };
    source.onerror = () => {
      // A stream that was refused does not say why; the same requests by `fetch` do.
      if (source?.readyState === EventSource.CLOSED) refresh('workspace', 'chat');
      disconnect();
      useLive.setState({ lost: true });
      retryTimer = setTimeout(connect, RETRY_MS);
    };
  }

  useLive.setState({ ...IDLE, chat, entries: chat?.entries ?? [], ...(chat && { activity: chat.activity }) });
  document.addEventListener('visibilitychange', connect);
  connect();
  return () => {
    document.removeEventListener('visibilitychange', connect);
    disconnect();
    useLive.setState({ ...IDLE, chat: undefined, entries: [] });
  };
}

/** The tab's one event stream. */
export function useLiveStream(workspace: string, chat: ChatView | undefined): void {
  // Before the paint, so that a running turn is never shown as over.
  useLayoutEffect(() => follow(workspace, chat), [workspace, chat]);
}

/** What the script of a call that is still under way has printed. */
export function useLiveOutput({ call, outcome }: Step): string | undefined {
  return useLive((live) => (call && outcome === 'pending' ? live.underway.output[call.id] : undefined));
}
