import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { fileResponse } from '@/app/_http/file-response';
import { route } from '@/app/_http/route';

const query = z.object({ skill: z.string(), path: z.string() });

export const GET = route<{ app: string }>(({ request, params, playground }) => {
  const { skill, path } = readQuery(request, query);
  return fileResponse(playground.app(params.app).skillFile(skill, path), path);
});
