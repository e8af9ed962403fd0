import { runSchema, wireEvent } from '@/app/_http/adk';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';

export const POST = route(async ({ request, playground }) => {
  const { appName, userId, sessionId, newMessage, stateDelta } = await readBody(request, runSchema);
  const message = { parts: newMessage.parts, stateDelta, stream: false };
  const { finished } = await playground.app(appName).chatDesk.send({ userId, id: sessionId }, message);
  return (await finished).map(wireEvent);
});
