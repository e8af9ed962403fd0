import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { testsRoute } from '@/app/_http/tests-route';

const acceptance = z.object({ replayId: z.string(), cause: z.string(), alsoIn: z.array(z.string()).default([]) });

export const POST = testsRoute<{ test: string }>(async ({ request, tests, params }) =>
  tests.accept(params.test, await readBody(request, acceptance)),
);
