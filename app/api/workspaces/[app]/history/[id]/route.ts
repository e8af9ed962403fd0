import { route } from '@/app/_http/route';

export const GET = route<{ app: string; id: string }>(async ({ params, playground }) =>
  (await playground.app(params.app).files()).kept(params.id),
);
