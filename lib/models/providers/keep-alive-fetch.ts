import http from 'node:http';
import { Readable } from 'node:stream';
import { BadReply, type Limits } from './limits';

/** Gemini's SDK asks again whenever a reply says that it goes on. */
const MAX_REQUESTS = 16;

/**
 * A `fetch` for one model call, over Node's keep-alive agents: several times cheaper than the built-in one.
 * It follows no redirect, so a key goes only where it was meant to.
 */
export function keepAliveFetch(limits: Limits, stream: boolean): typeof fetch {
  const deadline = Date.now() + limits.replyMs;
  const left = { bytes: limits.replyBytes, requests: MAX_REQUESTS };

  function watch(chunk: Buffer): BadReply | undefined {
    left.bytes -= chunk.length;
    if (left.bytes < 0) return new BadReply('endless');
    return Date.now() > deadline ? new BadReply('slow') : undefined;
  }

  return async (url, init = {}) => {
    if (left.requests-- === 0) throw new BadReply('endless');
    const reply = await send(String(url), init, stream ? limits.silenceMs : limits.replyMs, stream);
    const { statusCode: status, statusMessage: statusText } = reply;
    const head = { status, statusText, headers: reply.headers as Record<string, string> };
    const body = stream ? (Readable.toWeb(reply) as ReadableStream) : undefined;
    const chunks: Buffer[] = [];
    reply.on('data', (chunk: Buffer) => {
      const fault = watch(chunk);
      if (fault) reply.destroy(fault);
      else if (!body) chunks.push(chunk);
    });
    if (body) return new Response(body, head);
    await new Promise((resolve, reject) => reply.on('end', resolve).on('error', reject));
    return new Response(Buffer.concat(chunks), head);
  };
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
