import { chatRoute } from '@/app/_http/chat-route';
import { fileResponse } from '@/app/_http/file-response';
import { UserError } from '@/lib/user-error';

export const GET = chatRoute<{ hash: string }>(({ request, app, address, params }) => {
  const bytes = app.chats.open(address).blobs.get(params.hash);
  if (!bytes) throw new UserError('not_found', 'This chat has no such file.');
  return fileResponse(bytes, request.nextUrl.searchParams.get('name') ?? params.hash);
});
