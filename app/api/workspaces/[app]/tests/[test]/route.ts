import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { testsRoute } from '@/app/_http/tests-route';

export const GET = testsRoute<{ test: string }>(({ tests, params }) => tests.latestReplay(params.test));

export const PATCH = testsRoute<{ test: string }>(async ({ request, tests, params }) => ({
  id: await tests.rename(params.test, (await readBody(request, z.object({ name: z.string().trim() }))).name),
}));

export const DELETE = testsRoute<{ test: string }>(({ tests, params }) => tests.delete(params.test));
