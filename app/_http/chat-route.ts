import type { App } from '@/lib/server/app';
import type { ChatAddress } from '@/lib/sessions/chat-store';
import { type Context, type Handler, route } from './route';

interface ChatParams {
  app: string;
  user: string;
  session: string;
}

/** A route whose path names one chat. */
export function chatRoute<More = object>(
  handle: (context: Context<ChatParams & More> & { app: App; address: ChatAddress }) => unknown,
): Handler<ChatParams & More> {
  return route((context) => {
    const { app, user, session } = context.params;
    return handle({ ...context, app: context.playground.app(app), address: { userId: user, id: session } });
  });
}
