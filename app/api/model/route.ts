import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';

const choice = z.object({ model: z.string().trim() });

export const PUT = route(async ({ request, playground }) => {
  await playground.pickModel((await readBody(request, choice)).model);
  return playground.status();
});
