import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { jsonObject } from '@/lib/trace/event-schema';

const preferences = z.object({ disabledSkills: z.array(z.string()).optional(), initialState: jsonObject.nullish() });

export const GET = route<{ app: string }>(({ request, params, playground }) => {
  const app = playground.app(params.app);
  const since = request.nextUrl.searchParams.get('since');
  return since === null ? app.view() : app.updates.since(since, app.view());
});

export const PATCH = route<{ app: string }>(async ({ request, params, playground }) => {
  const app = playground.app(params.app);
  app.setPreferences(await readBody(request, preferences));
  return app.view();
});
