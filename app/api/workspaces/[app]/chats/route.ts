import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { route } from '@/app/_http/route';

const query = z.object({ q: z.string().default(''), before: z.coerce.number().default(Number.MAX_SAFE_INTEGER) });

export const GET = route<{ app: string }>(({ request, params, playground }) => {
  const { q, before } = readQuery(request, query);
  return playground.app(params.app).chatDesk.list(q, before);
});
