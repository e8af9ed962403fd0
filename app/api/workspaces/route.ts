import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';

export const POST = route(async ({ request, playground }) => {
  const { name } = await readBody(request, z.object({ name: z.string() }));
  await playground.createWorkspace(name);
  return playground.status();
});
