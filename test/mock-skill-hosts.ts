// Loopback stand-ins for the parts of GitHub's REST API and Cloud Storage's JSON API that imports use.

import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Loopback, listenOnLoopback } from './loopback';
import { type Fault, sendFault, sendJson } from './mock-server';

/** Its `url` is what GITHUB_API_URL or STORAGE_EMULATOR_HOST takes. */
interface MockHost extends Loopback {
  calls: { path: string; authorization?: string }[];
  /** Answers to give first, one for each request. */
  faults: Fault[];
}

async function startHost(
  handle: (url: URL, request: IncomingMessage, response: ServerResponse) => void,
): Promise<MockHost> {
  const server = await listenOnLoopback((request, response) => {
    host.calls.push({ path: request.url ?? '', authorization: request.headers.authorization });
    const fault = host.faults.shift();
    if (fault) sendFault(response, fault);
    else handle(new URL(request.url ?? '', host.url), request, response);
  });
  const host: MockHost = { ...server, calls: [], faults: [] };
  return host;
}

/** `archives` maps "owner/repository" and "owner/repository@ref" to a zip whose files lie in one top folder. */
export async function startMockGitHub(
  archives: Record<string, Uint8Array>,
  token?: string,
): Promise<MockHost & { downloads: MockHost }> {
  const downloads = await startHost((url, _, response) => {
    response.writeHead(200, { 'content-type': 'application/zip' }).end(archives[url.searchParams.get('key') ?? '']);
  });
  const api = await startHost((url, { headers }, response) => {
    const [, name, ref] = /^\/repos\/([^/]+\/[^/]+)\/zipball(?:\/(.+))?$/.exec(decodeURIComponent(url.pathname)) ?? [];
    const key = ref ? `${name}@${ref}` : `${name}`;
    if (!headers['user-agent']) sendJson(response, { message: 'A User-Agent is required' }, 403);
    else if (headers.authorization && headers.authorization !== `Bearer ${token}`)
      sendJson(response, { message: 'Bad credentials' }, 401);
    // A private repository is not told from a missing one.
    else if (!archives[key] || (token && !headers.authorization)) sendJson(response, { message: 'Not Found' }, 404);
    else response.writeHead(302, { location: `${downloads.url}/?${new URLSearchParams({ key })}` }).end();
  });
  return { ...api, downloads, close: async () => void (await Promise.all([api.close(), downloads.close()])) };
}

/** One bucket, listed `pageSize` objects at a time. With `token` it is private, and POST /token gives that token. */
export function startMockGcs(
  bucket: string,
  objects: Record<string, string | Uint8Array>,
  { token, pageSize = 2 }: { token?: string; pageSize?: number } = {},
): Promise<MockHost> {
  return startHost(({ pathname, searchParams }, { headers }, response) => {
    const fail = (code: number, message: string): void => sendJson(response, { error: { code, message } }, code);
    if (pathname === '/token')
      return sendJson(response, { access_token: token, expires_in: 3600, token_type: 'Bearer' });
    const [, asked, name] = /^\/storage\/v1\/b\/([^/]+)\/o(?:\/([^/]+))?$/.exec(pathname) ?? [];
    if (asked !== bucket) return fail(404, 'No such bucket.');
    if (token && headers.authorization !== `Bearer ${token}`) return fail(401, 'Anonymous callers have no access.');
    if (name) {
      const content = searchParams.get('alt') === 'media' ? objects[decodeURIComponent(name)] : undefined;
      return content === undefined ? fail(404, 'No such object.') : void response.end(content);
    }
    const names = Object.keys(objects)
      .filter((each) => each.startsWith(searchParams.get('prefix') ?? ''))
      .sort();
    const from = Number(searchParams.get('pageToken'));
    const items = names.slice(from, from + pageSize).map((each) => {
      const content = Buffer.from(objects[each] ?? '');
      return {
        name: each,
        size: String(content.length),
        generation: '7',
        md5Hash: createHash('md5').update(content).digest('base64'),
      };
    });
    sendJson(response, {
      ...(items.length > 0 && { items }),
      ...(from + pageSize < names.length && { nextPageToken: String(from + pageSize) }),
    });
  });
}
