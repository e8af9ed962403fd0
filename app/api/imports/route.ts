import * as z from 'zod';
import { readBody, readQuery } from '@/app/_http/body';
import { progressStream } from '@/app/_http/progress-stream';
import { route } from '@/app/_http/route';
import { readUploads } from '@/app/_http/uploads';

const query = z.object({ workspace: z.string().optional() });
const short = z.string().max(2048);
const body = z.union(
  [z.object({ text: z.string() }), z.object({ address: short, ref: short.optional(), folder: short.optional() })],
  {
    error: 'Give "text" or "address"',
  },
);

export const POST = route(async ({ request, playground }) => {
  const { workspace } = readQuery(request, query);
  if (workspace !== undefined) playground.app(workspace);
  const isForm = request.headers.get('content-type')?.startsWith('multipart/form-data');
  const source = isForm ? { uploads: readUploads(request) } : await readBody(request, body);
  const imports = await playground.imports();
  return progressStream(request, (task) => imports.stage(source, workspace, task));
});
