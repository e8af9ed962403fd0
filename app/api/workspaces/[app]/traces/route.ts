import * as z from 'zod';
import { readBytes, readQuery } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { owner } from '@/app/_http/steer';
import { MAX_TRACE_MIB } from '@/lib/trace/recording';

const query = z.object({ name: z.string().min(1).max(255), user: owner });

/** The body is the file as it is. */
export const POST = route<{ app: string }>(async ({ request, params, playground }) => {
  const { name, user } = readQuery(request, query);
  return (await playground.app(params.app).traces()).open(user, name, await readBytes(request, MAX_TRACE_MIB));
});
