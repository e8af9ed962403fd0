import { useIsMutating, useMutation } from '@tanstack/react-query';
import { flushEdits } from '@/components/editor/autosave';
import type { Part } from '@/lib/trace/event';
import { type ChatAddress, chatUrl, OWN_USER, request, requestJson, sessionUrl } from './http';
import { chatQuery, useChatAddress } from './open-chat';
import { queryClient } from './query-client';
import { openChat, select, useSelection } from './selection';
import { useWorkspace } from './workspace';

async function startTurn({ workspace, userId, id }: ChatAddress, { text, attached = [] }: Prompt): Promise<void> {
  await flushEdits();
  const attachments = await attached;
  if (useSelection.getState().play) {
    await request(`${chatUrl({ workspace, userId, id })}/play`, { method: 'POST', body: { text, attachments } });
    return;
  }
  const newMessage = { role: 'user', parts: [{ text }, ...attachments] };
  const body = { appName: workspace, userId, sessionId: id, streaming: true, newMessage };
  const response = await request('/run_sse', { method: 'POST', body });
  // The turn now belongs to the server, and arrives through the live stream.
  await response.body?.cancel();
}

async function startChat(workspace: string, prompt: Prompt): Promise<void> {
  // A chat starts from the state in agent.yaml.
  await flushEdits();
  const owner = { workspace, userId: OWN_USER };
  const { id } = await requestJson<{ id: string }>(sessionUrl(owner), { method: 'POST' });
  const chat = { ...owner, id };
  try {
    await startTurn(chat, prompt);
  } catch (error) {
    // Leave no empty chat behind. The refusal is the failure to report, even if this fails too.
    await Promise.allSettled([request(sessionUrl(chat), { method: 'DELETE' })]);
    throw error;
  }
  await queryClient.prefetchQuery(chatQuery(chat));
  openChat(workspace, id);
}

interface Prompt {
  text: string;
  /** Files may still be being read. */
  attached?: Part[] | Promise<Part[]>;
  inNewChat?: boolean;
  onFailure?: () => void;
}

/** Sends a prompt to the open chat, which is made if there is none. `busy` lasts until the server has taken it. */
export function useSend(): { send: (prompt: Prompt) => void; busy: boolean } {
  const workspace = useWorkspace().name;
  const chat = useChatAddress();
  const mutationKey = ['send'];
  const { mutate } = useMutation({
    mutationKey,
    scope: { id: 'send' },
    mutationFn: (prompt: Prompt) =>
      chat && !prompt.inNewChat ? startTurn(chat, prompt) : startChat(workspace, prompt),
    onSuccess: () => select({ step: undefined, replay: undefined }),
    onError: (_error, prompt) => prompt.onFailure?.(),
  });
  return { send: mutate, busy: useIsMutating({ mutationKey }) > 0 };
}
