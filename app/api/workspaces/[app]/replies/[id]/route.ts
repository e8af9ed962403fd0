import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { jsonObject } from '@/lib/trace/event-schema';

const reply = z
  .object({
    text: z.string().trim().default(''),
    calls: z.array(z.object({ name: z.string().min(1), args: jsonObject })).default([]),
  })
  .refine(({ text, calls }) => text || calls.length > 0, 'A reply needs text or a call');

/** The person's move, while they play the model. */
export const POST = route<{ app: string; id: string }>(async ({ request, params, playground }) => {
  const { text, calls } = await readBody(request, reply);
  const parts = [...(text ? [{ text }] : []), ...calls.map((call) => ({ functionCall: { id: '', ...call } }))];
  (await playground.app(params.app).steer()).manual.reply(params.id, parts);
});
