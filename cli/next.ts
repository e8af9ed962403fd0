import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { refuse, wantsPage } from '@/lib/server/refuse';
import { messageOf, UserError } from '@/lib/user-error';

/** What Next builds for each page and route: https://nextjs.org/docs/app/api-reference/adapters/invoking-entrypoints */
type EntryPoint = (request: IncomingMessage, response: ServerResponse, context: object) => Promise<void>;

interface RoutesManifest {
  staticRoutes: { page: string; regex: string }[];
  /** The most particular come first. */
  dynamicRoutes: { page: string; regex: string }[];
  headers: { source: string; headers: { key: string; value: string }[] }[];
}

interface Route {
  /** Such as `/apps/[app]/artifacts/[[...path]]`. */
  page: string;
  /** It has a group for each bracket. */
  pattern: RegExp;
}

type Params = Record<string, string | string[]>;

const ASSETS = '/_next/static';
const NOT_FOUND_PAGE = '/_not-found';

/**
 * Hands each request to the entry point that Next built for its address, as a deployment adapter does.
 * Next's own server would do the same, after loading 300 more modules.
 */
export function nextListener(dir: string): RequestListener {
  const built = path.join(dir, '.next');
  if (!existsSync(path.join(built, 'BUILD_ID')))
    throw new UserError('unavailable', `The workbench is not built. Run "npm run build" in ${dir}.`);
  const manifest = <Content>(name: string): Content =>
    JSON.parse(readFileSync(path.join(built, `${name}-manifest.json`), 'utf8'));
  const { staticRoutes, dynamicRoutes, headers } = manifest<RoutesManifest>('routes');
  const routes: Route[] = [...staticRoutes, ...dynamicRoutes].map(({ page, regex }) => ({
    page,
    pattern: new RegExp(regex),
  }));
  const files = new Map(
    Object.entries(manifest<Record<string, string>>('app-path-routes')).map(([file, page]) => [page, file]),
  );

  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const load = createRequire(path.join(built, 'server', 'app', path.sep));
  load('next/dist/build/adapter/setup-node-env.external');
  const relativeProjectDir = path.relative(process.cwd(), dir);

  function invoke(page: string, params: Params, request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const { key, value } of headers.find(({ source }) => source === page)?.headers ?? [])
      response.setHeader(key, value);
    const { handler }: { handler: EntryPoint } = load(`.${files.get(page)}.js`);
    // Left to work these out, the entry point would cut ".rsc" off a name, and let the query overrule the path.
    return handler(request, response, { requestMeta: { relativeProjectDir, params, query: {} } });
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [pathname = ''] = (request.url ?? '').split('?', 1);
    if (!isWellEncoded(pathname)) return refuse(response, 400, 'The address has a % that encodes no character.');
    const route = routes.find(({ pattern }) => pattern.test(pathname));
    if (route) return invoke(route.page, paramsOf(route, pathname), request, response);
    const missing = (): unknown => refuse(response, 404, `There is nothing at ${pathname}.`);
    if (pathname.startsWith(`${ASSETS}/`)) {
      const { default: serveStatic } = await import('serve-static');
      const options = { immutable: true, maxAge: '1y', index: false, redirect: false };
      request.url = pathname.slice(ASSETS.length);
      return serveStatic(path.join(built, 'static'), options)(request, response, missing);
    }
    return wantsPage(request) ? invoke(NOT_FOUND_PAGE, {}, request, response) : missing();
  }

  return (request, response) =>
    answer(request, response).catch((error: unknown) => {
      console.error(error);
      if (response.headersSent) response.destroy();
      else refuse(response, 500, `Skillyard failed: ${messageOf(error)}`);
    });
}

function paramsOf({ page, pattern }: Route, pathname: string): Params {
  const values = pattern.exec(pathname)?.slice(1) ?? [];
  return Object.fromEntries(
    [...page.matchAll(/\[(\.\.\.)?(\w+)\]/g)].flatMap(([, takesRest, name], index) => {
      const segments = values[index]?.split('/').map(decodeURIComponent);
      return segments ? [[name, takesRest ? segments : segments[0]]] : [];
    }),
  );
}

function isWellEncoded(pathname: string): boolean {
  try {
    decodeURIComponent(pathname);
    return true;
  } catch {
    return false;
  }
}
