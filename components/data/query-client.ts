import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { toast } from 'sonner';
import { RequestError } from './http';

function report(error: Error): void {
  toast.error(error.message, { id: error.message });
}

/**
 * No failure is silent: a first load shows its error in place, and any other becomes a toast, unless a mutation
 * has `meta: { showsError: true }`. Data stays fresh until the live stream says otherwise.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is usually on this machine, so it answers while the browser is offline.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({
    onError: (error, query) => {
      // The banner about a lost connection covers a server that does not answer.
      const unanswered = error instanceof RequestError && !error.status;
      if ((query.state.data !== undefined || query.meta?.hasNoPlaceForError) && !unanswered) report(error);
    },
  }),
  mutationCache: new MutationCache({
    onError: (error, _variables, _result, mutation) => {
      if (!mutation.meta?.showsError) report(error);
    },
  }),
});

/** Every query key starts with one of these, which the live stream also uses to say what changed. */
export type Topic = 'status' | 'workspace' | 'chats' | 'chat' | 'tests' | 'evals';

export function refresh(...topics: Topic[]): void {
  for (const topic of topics) void queryClient.invalidateQueries({ queryKey: [topic] });
}
