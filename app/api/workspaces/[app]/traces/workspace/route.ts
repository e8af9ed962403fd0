import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { owner } from '@/app/_http/steer';

const chats = z.object({ userId: owner, ids: z.array(z.string()).min(1) });

export const POST = route<{ app: string }>(async ({ request, params, playground }) => {
  const { userId, ids } = await readBody(request, chats);
  return (await playground.app(params.app).traces()).makeWorkspace([...new Set(ids)].map((id) => ({ userId, id })));
});
