import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { fileResponse } from '@/app/_http/file-response';
import { route } from '@/app/_http/route';

export const GET = route<{ app: string }>(async ({ request, params, playground }) => {
  const { path } = readQuery(request, z.object({ path: z.string() }));
  return fileResponse((await playground.app(params.app).files()).bytes(path), path);
});
