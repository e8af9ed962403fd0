import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';

export const PUT = chatRoute(async ({ request, app, address }) =>
  (await app.traces()).adopt(address, (await readBody(request, z.object({ workspace: z.string() }))).workspace),
);
