import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { evalsRoute, parallel } from '@/app/_http/evals-route';
import { DEFAULT_RUNS, MAX_RUNS } from '@/lib/evals/batch';

const start = z.object({
  kind: z.enum(['triggers', 'rewrite', 'graded']),
  skills: z.array(z.string()).min(1).max(1000),
  models: z.array(z.string()).min(1).max(10),
  runs: z.number().int().min(1).max(MAX_RUNS).default(DEFAULT_RUNS),
  parallel,
  file: z.string().optional(),
  against: z.string().optional(),
  judge: z.string().optional(),
  forceLoad: z.boolean().optional(),
});

export const GET = evalsRoute((evals) => evals.list());

export const POST = evalsRoute(async (evals, { request }) => evals.start(await readBody(request, start)));
