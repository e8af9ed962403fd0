import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { SANDBOX_MARK } from '../sandbox/network/mark';
import { refuse } from './refuse';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '::1', '[::1]'];
/** Routes that read a body have lower limits of their own. */
const MAX_REQUEST_GIB = 2;

export function isLoopback(host: string): boolean {
  return LOOPBACK_NAMES.includes(host.toLowerCase());
}

/**
 * Decides whether a request may go on, and answers it if not. Any page on the web can make a browser call this
 * server: by its address, which shows in Origin, or by pointing a name of its own here, which shows in Host.
 */
export function admit(request: IncomingMessage, response: ServerResponse, token: string | undefined): boolean {
  const { host = '', origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = request.headers;

  if (request.headers.via?.includes(SANDBOX_MARK))
    return refuse(response, 403, "A skill's scripts may not use this server.");
  if (!token && !isLoopback(host.replace(/:\d+$/, ''))) {
    return refuse(
      response,
      403,
      'This server answers only at localhost. Start it with --host to reach it by another name.',
    );
  }
  const followsLink = destination === 'document' && request.method === 'GET';
  const fromElsewhere = site === 'cross-site' || site === 'same-site';
  if ((origin !== undefined && URL.parse(origin)?.host !== host.toLowerCase()) || (fromElsewhere && !followsLink)) {
    return refuse(response, 403, 'Pages of other sites may not use this server.');
  }
  if (Number(request.headers['content-length']) > MAX_REQUEST_GIB * 2 ** 30) {
    return refuse(response, 413, `The request is larger than ${MAX_REQUEST_GIB} GiB.`);
  }
  if (!token) return true;

  // Cookies are shared between the ports of a host, so each server has its own.
  const cookieName = `skillyard-${request.socket.localPort}`;
  const url = URL.parse(request.url ?? '/', 'http://server');
  if (url && matches(url.searchParams.get('token'), token)) {
    url.searchParams.delete('token');
    const cookie = `${cookieName}=${token}; Path=/; HttpOnly; SameSite=Lax`;
    response.writeHead(303, { location: `/${url.search}`, 'set-cookie': cookie }).end();
    return false;
  }
  const bearer = request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1];
  const cookie = request.headers.cookie?.match(`(?:^|; *)${cookieName}=([^;]+)`)?.[1];
  if (matches(bearer, token) || matches(cookie, token)) return true;
  return refuse(
    response,
    401,
    'This server needs its token. Open the address that it printed, or send "Authorization: Bearer <token>".',
  );
}

function matches(given: string | null | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(token));
}
