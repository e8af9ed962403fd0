import * as z from 'zod';
import { readBody, readQuery } from '@/app/_http/body';
import { route } from '@/app/_http/route';

const query = z.object({ path: z.string(), known: z.string().optional() });

const save = z.object({
  text: z.string(),
  base: z.string().nullable(),
  writer: z.object({ id: z.string().max(64), sequence: z.int() }).optional(),
});

export const GET = route<{ app: string }>(async ({ request, params, playground }) => {
  const { path, known } = readQuery(request, query);
  return (await playground.app(params.app).files()).view(path, known);
});

export const PUT = route<{ app: string }>(async ({ request, params, playground }) => {
  const body = await readBody(request, save);
  return (await playground.app(params.app).files()).save(readQuery(request, query).path, body);
});
