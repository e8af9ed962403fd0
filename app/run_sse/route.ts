import { runSchema, wireEvent } from '@/app/_http/adk';
import { readBody } from '@/app/_http/body';
import { openEventStream } from '@/app/_http/event-stream';
import { route } from '@/app/_http/route';
import type { ChatNews } from '@/lib/sessions/chat';
import { messageOf } from '@/lib/user-error';

export const POST = route(async ({ request, playground }) => {
  const { appName, userId, sessionId, newMessage, stateDelta, streaming } = await readBody(request, runSchema);
  const app = playground.app(appName);
  const author = app.agent().name;
  const stream = openEventStream();
  let invocationId: string | undefined;

  function onNews(news: ChatNews): void {
    if (news.type === 'entry') {
      const { event } = news.entry;
      if (event.author === 'user') invocationId = event.invocationId;
      else if (event.invocationId === invocationId) stream.send(wireEvent(event));
    } else if (streaming && invocationId && news.type === 'progress' && news.progress.type === 'text') {
      const content = { role: 'model' as const, parts: [{ text: news.progress.text }] };
      stream.send(
        wireEvent({
          id: crypto.randomUUID(),
          invocationId,
          author,
          content,
          partial: true,
          timestamp: Date.now() / 1000,
        }),
      );
    }
  }

  const { finished } = await app.chatDesk.send(
    { userId, id: sessionId },
    { parts: newMessage.parts, stateDelta, stream: streaming, onNews },
  );
  finished.catch((error: unknown) => stream.send({ error: messageOf(error) })).finally(stream.close);
  return stream.response;
});
