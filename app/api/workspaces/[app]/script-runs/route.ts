import * as z from 'zod';
import { attachedParts } from '@/app/_http/adk';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';

const orderSchema = z.object({
  script: z.object({ skill: z.string(), file: z.string() }).optional(),
  line: z.string().max(100_000),
  attachments: attachedParts.default([]),
  chat: z.object({ userId: z.string(), id: z.string(), before: z.int().min(0).optional() }).optional(),
});

export const POST = route<{ app: string }>(async ({ request, playground, params }) =>
  (await playground.app(params.app).scriptRuns()).run(await readBody(request, orderSchema), request.signal),
);
