import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';
import { promptText } from '@/app/_http/steer';

export const POST = chatRoute(async ({ request, app, address }) =>
  (await app.steer()).play(address, (await readBody(request, z.object({ text: promptText }))).text),
);
