import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { evalsRoute } from '@/app/_http/evals-route';

const body = z.object({ ids: z.array(z.number().int()) });

export const POST = evalsRoute(async (evals, { request }) => evals.cancel((await readBody(request, body)).ids));
