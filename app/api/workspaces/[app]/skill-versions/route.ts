import { route } from '@/app/_http/route';

export const GET = route<{ app: string }>(({ request, params, playground }) =>
  playground.app(params.app).skillVersions(request.nextUrl.searchParams.getAll('name')),
);
