import { testsRoute } from '@/app/_http/tests-route';

export const GET = testsRoute<{ replay: string; index: string }>(({ tests, params }) =>
  tests.pastRequest(params.replay, Number(params.index)),
);
