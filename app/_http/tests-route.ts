import type { App } from '@/lib/server/app';
import type { Tests } from '@/lib/server/tests';
import { type Context, type Handler, route } from './route';

/** A route about a workspace's tests. */
export function testsRoute<More = object>(
  handle: (context: Context<{ app: string } & More> & { app: App; tests: Tests }) => unknown,
): Handler<{ app: string } & More> {
  return route(async (context) => {
    const app = context.playground.app(context.params.app);
    return handle({ ...context, app, tests: await app.tests() });
  });
}
