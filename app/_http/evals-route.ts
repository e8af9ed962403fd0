import * as z from 'zod';
import { DEFAULT_PARALLEL, MAX_PARALLEL } from '@/lib/evals/batch';
import type { Evals } from '@/lib/server/evals';
import { check } from './body';
import { type Context, type Handler, route } from './route';

export const parallel = z.number().int().min(1).max(MAX_PARALLEL).default(DEFAULT_PARALLEL);

export function evalsRoute<Params = object>(
  handle: (evals: Evals, context: Context<Params>) => unknown,
): Handler<Params & { app: string }> {
  return route<Params & { app: string }>(async (context) =>
    handle(await context.playground.app(context.params.app).evals(), context),
  );
}

export function batchId(text: string): number {
  return check(text, z.coerce.number().int());
}
