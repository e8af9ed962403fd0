import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { ECOSYSTEMS } from '@/lib/dependencies/specs';
import type { AccessChange } from '@/lib/server/grants-api';

const changeSchema: z.ZodType<AccessChange> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('network'), on: z.boolean() }),
  z.object({ kind: z.literal('secret'), name: z.string(), value: z.string().optional() }),
  z.object({ kind: z.literal('server'), approval: z.string(), on: z.boolean() }),
  z.object({ kind: z.literal('remove-packages'), ecosystem: z.enum(ECOSYSTEMS) }),
  z.object({ kind: z.literal('confirm') }),
]);

export const GET = route<{ app: string }>(async ({ playground, params }) =>
  (await playground.app(params.app).grants()).view(),
);

export const PATCH = route<{ app: string }>(async ({ request, playground, params }) => {
  const grants = await playground.app(params.app).grants();
  await grants.change(await readBody(request, changeSchema));
  return grants.view();
});
