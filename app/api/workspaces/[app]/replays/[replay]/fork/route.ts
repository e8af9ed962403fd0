import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { forkFields, owner } from '@/app/_http/steer';
import { testsRoute } from '@/app/_http/tests-route';

export const POST = testsRoute<{ replay: string }>(async ({ request, app, params }) => {
  const { userId, ...fork } = await readBody(request, z.object({ ...forkFields, userId: owner }));
  return (await app.steer()).forkReplay(userId, params.replay, fork);
});
