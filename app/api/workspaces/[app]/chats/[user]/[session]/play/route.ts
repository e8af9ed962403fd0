import * as z from 'zod';
import { attachedParts } from '@/app/_http/adk';
import { readBody } from '@/app/_http/body';
import { chatRoute } from '@/app/_http/chat-route';
import { promptText } from '@/app/_http/steer';

const playSchema = z.object({ text: promptText, attachments: attachedParts.default([]) });

export const POST = chatRoute(async ({ request, app, address }) => {
  const { text, attachments } = await readBody(request, playSchema);
  return (await app.steer()).play(address, [{ text }, ...attachments]);
});
