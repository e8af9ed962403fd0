import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { batchId, evalsRoute, parallel } from '@/app/_http/evals-route';

export const POST = evalsRoute<{ batch: string }>(async (evals, { request, params }) =>
  evals.resume(batchId(params.batch), (await readBody(request, z.object({ parallel }))).parallel),
);
