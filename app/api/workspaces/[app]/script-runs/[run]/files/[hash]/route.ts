import { fileResponse } from '@/app/_http/file-response';
import { route } from '@/app/_http/route';

export const GET = route<{ app: string; run: string; hash: string }>(async ({ request, playground, params }) => {
  const bytes = (await playground.app(params.app).scriptRuns()).file(params.run, params.hash);
  return fileResponse(bytes, request.nextUrl.searchParams.get('name') ?? params.hash);
});
