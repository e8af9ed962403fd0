import http from 'node:http';
import { Readable } from 'node:stream';
import { BadReply, type Limits } from './limits';

/** Gemini's SDK asks again whenever a reply says that it goes on. */
const MAX_REQUESTS = 16;

/**
 * A `fetch` for one model call, over Node's keep-alive agents, which cost far less a request than the built-in one.
 * It follows no redirect, so a key goes only where it was meant to.
 */
export function keepAliveFetch(limits: Limits, stream: boolean): typeof fetch {
  const deadline = Date.now() + limits.replyMs;
  const left = { bytes: limits.replyBytes, requests: MAX_REQUESTS };

  return async (url, init = {}) => {
    if (left.requests-- === 0) throw new BadReply('endless');
    const reply = await send(String(url), init, stream ? limits.silenceMs : limits.replyMs, stream);
    if (reply.statusCode === 200 && reply.headers['content-type']?.startsWith('text/html')) {
      reply.destroy();
      throw new BadReply('malformed');
    }
    const chunks: Buffer[] = [];
    reply.on('data', (chunk: Buffer) => {
      left.bytes -= chunk.length;
      if (left.bytes < 0) reply.destroy(new BadReply('endless'));
      else if (Date.now() > deadline) reply.destroy(new BadReply('slow'));
      else if (!stream) chunks.push(chunk);
    });
    if (stream) return responseOf(reply, Readable.toWeb(reply));
    await new Promise((resolve, reject) => reply.on('end', resolve).on('error', reject));
    return responseOf(reply, { getReader: () => readerOf(chunks) });
  };
}

/** As much of a Response as the SDK reads. A real one, with its web stream, is the dearest part of a call. */
function responseOf({ statusCode: status = 0, statusMessage, headers }: http.IncomingMessage, body: object): Response {
  const ok = status >= 200 && status < 300;
  return {
    ok,
    status,
    statusText: statusMessage,
    headers: new Map(Object.entries(headers)),
    body,
  } as unknown as Response;
}

function readerOf(chunks: Buffer[]): object {
  const pieces = chunks.values();
  return { read: async () => pieces.next(), cancel: async () => {}, releaseLock: () => {} };
}

async function send(url: string, init: RequestInit, timeout: number, stream: boolean): Promise<http.IncomingMessage> {
  const client = url.startsWith('https:') ? await import('node:https') : http;
  const headers = init.headers as Record<string, string>;
  return new Promise((resolve, reject) => {
    let reply: http.IncomingMessage | undefined;
    const request = client.request(url, { method: init.method, headers, signal: init.signal ?? undefined, timeout });
    request.on('response', (response) => {
      reply = response;
      resolve(response);
    });
    request.on('timeout', () => (reply ?? request).destroy(new BadReply(stream ? 'silent' : 'slow')));
    request.on('error', (error: NodeJS.ErrnoException) => {
      // The server closed an idle connection just as it was taken up again.
      if (!reply && request.reusedSocket && error.code === 'ECONNRESET') resolve(send(url, init, timeout, stream));
      else reject(error);
    });
    request.end(init.body);
  });
}
