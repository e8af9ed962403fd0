import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';

const change = z.object({ title: z.string().trim().min(1, 'A title cannot be empty') });

export const GET = chatRoute(({ app, address }) => app.chatDesk.view(address));

export const PATCH = chatRoute(async ({ request, app, address }) =>
  app.chatDesk.rename(address, (await readBody(request, change)).title),
);
