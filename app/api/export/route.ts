import * as z from 'zod';
import { readQuery } from '@/app/_http/body';
import { fileResponse } from '@/app/_http/file-response';
import { route } from '@/app/_http/route';

const query = z.object({ workspace: z.string(), skill: z.string(), format: z.enum(['skill', 'zip']) });

export const GET = route(async ({ request, playground }) => {
  const { workspace, skill, format } = readQuery(request, query);
  const { bytes, fileName } = await playground.app(workspace).exportSkill(skill, format);
  return fileResponse(bytes, fileName, 'attachment');
});
