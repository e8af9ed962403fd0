import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { owner } from '@/app/_http/steer';
import { testsRoute } from '@/app/_http/tests-route';

export const POST = testsRoute<{ test: string }>(async ({ request, app, params }) => {
  const { userId, model } = await readBody(request, z.object({ userId: owner, model: z.string().optional() }));
  return (await app.steer()).recordAgain(userId, params.test, model);
});
