import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { type Loopback, listenOnLoopback } from './loopback';

/** A request body, in whatever shape its API has. */
// biome-ignore lint/suspicious/noExplicitAny: tests reach freely into wire formats.
export type Wire = any;

export interface HttpError {
  status: number;
  /** Text is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** A reply that is not the API's usual one: an HTTP error, or a function that takes over the response. */
export type Fault = HttpError | ((response: ServerResponse) => void);

export interface Call {
  path: string;
  headers: IncomingHttpHeaders;
}

export interface MockServer extends Loopback {
  /** The bodies received, in order. Set its length to 0 to free them. */
  requests: Wire[];
  lastCall?: Call;
}

export function isFault(reply: unknown): reply is Fault {
  return typeof reply === 'function' || typeof (reply as HttpError).status === 'number';
}

export function sendFault(response: ServerResponse, fault: Fault): void {
  if (typeof fault === 'function') fault(response);
  else sendJson(response, fault.body ?? '', fault.status, fault.headers);
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** Writes server-sent events, named after their `type` if they have one, and leaves the response open. */
export function writeEvents(response: ServerResponse, events: Wire[]): ServerResponse {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    const name = event.type ? `event: ${event.type}\n` : '';
    response.write(`${name}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  }
  return response;
}

/** Up to three pieces that make up the text. */
export function inChunks(text: string): string[] {
  const characters = [...text];
  const size = Math.ceil(characters.length / 3);
  const chunks = [0, 1, 2].map((n) => characters.slice(n * size, (n + 1) * size).join(''));
  return text ? chunks.filter(Boolean) : [''];
}

export async function startMockServer(
  handle: (body: Wire, call: Call, response: ServerResponse) => Promise<void>,
): Promise<MockServer> {
  const server = await listenOnLoopback((request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', async () => {
      try {
        const body = JSON.parse(Buffer.concat(chunks).toString());
        mock.requests.push(body);
        mock.lastCall = { path: request.url ?? '', headers: request.headers };
        await handle(body, mock.lastCall, response);
      } catch (error) {
        sendJson(response, { error: { code: 400, status: 'INVALID_ARGUMENT', message: `Mock: ${error}` } }, 400);
      }
    });
  });
  const mock: MockServer = { ...server, requests: [] };
  return mock;
}
