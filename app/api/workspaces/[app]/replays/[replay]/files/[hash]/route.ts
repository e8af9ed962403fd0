import { fileResponse } from '@/app/_http/file-response';
import { testsRoute } from '@/app/_http/tests-route';
import { UserError } from '@/lib/user-error';

export const GET = testsRoute<{ replay: string; hash: string }>(({ request, tests, params }) => {
  const bytes = tests.keptReplay(params.replay).blobs.get(params.hash);
  if (!bytes) throw new UserError('not_found', 'This replay has no such file.');
  return fileResponse(bytes, request.nextUrl.searchParams.get('name') ?? params.hash);
});
