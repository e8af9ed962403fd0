import { testsRoute } from '@/app/_http/tests-route';

export const GET = testsRoute(({ tests }) => tests.coverage());
