import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { progressStream } from '@/app/_http/progress-stream';
import { route } from '@/app/_http/route';

const body = z.object({
  workspace: z.string(),
  create: z.boolean().optional(),
  skills: z.array(z.object({ id: z.string(), onClash: z.enum(['replace', 'keep-both', 'skip']).optional() })).min(1),
});

export const POST = route<{ id: string }>(async ({ request, params, playground }) => {
  const commit = await readBody(request, body);
  const imports = await playground.imports();
  return progressStream(request, (task) => imports.commit(params.id, commit, task));
});
