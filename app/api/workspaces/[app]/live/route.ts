import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { openEventStream } from '@/app/_http/event-stream';
import { route } from '@/app/_http/route';

const query = z.object({
  user: z.string().default('user'),
  chat: z.string().optional(),
  from: z.coerce.number().int().min(0).default(0),
});

export const GET = route<{ app: string }>(({ request, params, playground }) => {
  const { user, chat, from } = readQuery(request, query);
  const stream = openEventStream();
  const unwatch = playground.app(params.app).watch(stream.send, chat ? { userId: user, id: chat } : undefined, from);
  stream.closed.then(unwatch);
  // A client that left before the response began never cancels its body.
  if (request.signal.aborted) stream.close();
  else request.signal.addEventListener('abort', stream.close);
  return stream.response;
});
