import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { ECOSYSTEMS } from '@/lib/dependencies/specs';

const installSchema = z.object({ kind: z.enum(ECOSYSTEMS), names: z.array(z.string()).min(1).max(500) });

export const POST = route<{ app: string }>(async ({ request, playground, params }) => {
  const { kind, names } = await readBody(request, installSchema);
  (await playground.app(params.app).grants()).startInstall(kind, names);
});

export const DELETE = route<{ app: string }>(async ({ playground, params }) =>
  (await playground.app(params.app).grants()).dropInstall(),
);
