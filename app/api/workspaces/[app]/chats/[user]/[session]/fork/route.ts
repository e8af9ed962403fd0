import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';
import { forkFields } from '@/app/_http/steer';

export const POST = chatRoute(async ({ request, app, address }) =>
  (await app.steer()).forkChat(address, await readBody(request, z.object(forkFields))),
);
