import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { NEED_KINDS } from '@/lib/trace/need';

const need = z.object({
  kind: z.enum(NEED_KINDS),
  names: z.array(z.string()),
  because: z.string(),
  skill: z.string().optional(),
});
const querySchema = z.object({ skills: z.array(z.string()).optional(), shown: z.array(need).default([]) });

export const POST = route<{ app: string }>(async ({ request, playground, params }) =>
  (await playground.app(params.app).grants()).needs(await readBody(request, querySchema)),
);
