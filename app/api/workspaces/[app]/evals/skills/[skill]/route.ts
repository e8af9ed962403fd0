import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { evalsRoute } from '@/app/_http/evals-route';
import { checkSchema } from '@/lib/evals/graded/check-schema';

const prompt = z.string().refine((text) => text.trim() !== '', 'it is empty');
const query = z.object({ query: prompt, should_trigger: z.boolean() });
const fields = z.object({
  prompt,
  expectedOutput: z.string(),
  expectations: z.array(prompt),
  checks: z.array(checkSchema),
});
const row = z.object({ at: z.number().int().min(0), was: z.string() });

const edit = z.union([
  z.object({ prompts: z.union([z.object({ add: z.array(query).max(1000) }), row.extend({ set: query.optional() })]) }),
  z.object({ cases: z.union([z.object({ add: fields }), row.extend({ set: fields.optional() })]) }),
  z.object({ description: z.string(), was: z.string() }),
]);

export const GET = evalsRoute<{ skill: string }>((evals, { params }) => evals.suites.view(params.skill));

export const PATCH = evalsRoute<{ skill: string }>(async (evals, { request, params }) =>
  evals.suites.edit(params.skill, await readBody(request, edit)),
);
