import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { testsRoute } from '@/app/_http/tests-route';

export const GET = testsRoute(({ tests }) => tests.view());

export const PATCH = testsRoute(async ({ request, tests }) =>
  tests.setReplayOnSave((await readBody(request, z.object({ replayOnSave: z.boolean() }))).replayOnSave),
);

/** Replays the tests named, or all. */
export const POST = testsRoute(async ({ request, tests }) => {
  await tests.run((await readBody(request, z.object({ ids: z.array(z.string()).optional() }))).ids);
  return tests.view();
});
