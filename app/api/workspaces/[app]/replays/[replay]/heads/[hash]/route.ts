import { testsRoute } from '@/app/_http/tests-route';

export const GET = testsRoute<{ replay: string; hash: string }>(({ tests, params }) =>
  tests.requestHead(params.replay, params.hash),
);
