import * as z from 'zod';
import { check, readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { PROVIDERS } from '@/lib/models/catalogue';

const provider = z.enum(PROVIDERS);
const credentials = z.object({ apiKey: z.string().optional(), baseUrl: z.string().max(2000).optional() });

export const PUT = route<{ provider: string }>(async ({ request, params, playground }) => {
  playground.saveProvider(check(params.provider, provider), await readBody(request, credentials));
  return playground.status();
});

export const DELETE = route<{ provider: string }>(async ({ params, playground }) => {
  await playground.forgetProvider(check(params.provider, provider));
  return playground.status();
});
