import * as z from 'zod';
import { idSchema, wireSession } from '@/app/_http/adk';
import { check, readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { adkFields, eventSchema, jsonObject } from '@/lib/trace/event-schema';

interface Params {
  app: string;
  user: string;
}

const newSession = z.preprocess(
  adkFields,
  z.object({ sessionId: idSchema.optional(), state: jsonObject.optional(), events: z.array(eventSchema).optional() }),
);

export const GET = route<Params>(({ playground, params }) => {
  const { store } = playground.app(params.app).chats;
  return store.ofUser(params.user).map(({ key, id, userId, updatedAt }) => {
    return { id, appName: params.app, userId, state: store.state(key), events: [], lastUpdateTime: updatedAt };
  });
});

export const POST = route<Params>(async ({ request, playground, params }) => {
  const { sessionId, state, events } = await readBody(request, newSession);
  const app = playground.app(params.app);
  return wireSession(app, app.chatDesk.create({ userId: check(params.user, idSchema), id: sessionId, state, events }));
});
