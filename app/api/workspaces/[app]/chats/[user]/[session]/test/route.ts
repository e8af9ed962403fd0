import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';

export const POST = chatRoute(async ({ request, app, address }) => {
  const { replace } = await readBody(request, z.object({ replace: z.boolean().default(false) }));
  return (await app.traces()).saveAsTest(address, replace);
});
