import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { requestJson } from '@/components/data/http';
import { useRun } from '@/components/data/run';
import { openChat, select, useSelection } from '@/components/data/selection';
import { flushEdits } from '@/components/editor/autosave';
import { MANUAL } from '@/lib/models/catalogue';
import type { ChatPlace, Fork } from '@/lib/server/steer-api';

/** Forks the run on show, and opens the fork. */
export function useFork(showsError = false): UseMutationResult<ChatPlace, Error, Fork> {
  const { url } = useRun();
  return useMutation({
    meta: { showsError },
    mutationFn: async (fork) => {
      await flushEdits();
      return requestJson<ChatPlace>(`${url}/fork`, {
        method: 'POST',
        body: { ...fork, userId: useSelection.getState().user },
      });
    },
    onSuccess: ({ workspace, id }, { model }) => {
      openChat(workspace, id, useSelection.getState().user);
      select({ play: model === MANUAL ? 'on' : undefined });
    },
  });
}
