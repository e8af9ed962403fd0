import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { route } from '@/app/_http/route';

const query = z.object({ workspace: z.string().optional() });

export const GET = route<{ id: string }>(async ({ request, params, playground }) =>
  (await playground.imports()).plan(params.id, readQuery(request, query).workspace),
);

export const DELETE = route<{ id: string }>(async ({ params, playground }) =>
  (await playground.imports()).drop(params.id),
);
