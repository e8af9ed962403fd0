import { route } from '@/app/_http/route';

export const GET = route<{ app: string }>(async ({ params, playground }) =>
  (await playground.app(params.app).files()).history.list(),
);
