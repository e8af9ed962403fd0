import { idSchema, wireSession } from '@/app/_http/adk';
import { check, readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';
import { jsonObject } from '@/lib/trace/event-schema';

export const GET = chatRoute(({ app, address }) => wireSession(app, address));

export const POST = chatRoute(async ({ request, app, address }) => {
  const state = await readBody(request, jsonObject);
  return wireSession(
    app,
    app.chatDesk.create({ userId: check(address.userId, idSchema), id: check(address.id, idSchema), state }),
  );
});

export const DELETE = chatRoute(({ app, address }) => app.chatDesk.delete(address));
