import type { IncomingMessage, ServerResponse } from 'node:http';

export function wantsPage({ method, headers }: IncomingMessage): boolean {
  return method === 'GET' && headers.accept?.includes('text/html') === true;
}

/** Answers a request that reaches no route. Its body is not read, so the connection cannot be used again. */
export function refuse(response: ServerResponse, status: number, detail: string): false {
  const [type, body] = wantsPage(response.req)
    ? ['text/html; charset=utf-8', pageOf(detail)]
    : ['application/json', JSON.stringify({ detail })];
  response.writeHead(status, { 'content-type': type, connection: 'close' }).end(body);
  return false;
}

/** It stands alone, as the workbench's styles are behind the same check. */
function pageOf(detail: string): string {
  return `<!doctype html>
<html lang="en" style="color-scheme: light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Skillyard</title>
<main style="max-width: 28rem; margin: 35vh auto 0; padding: 0 1rem; font: 15px/1.5 system-ui; text-align: center">
<h1 style="font-size: 18px">Skillyard cannot show this page</h1>
<p>${detail.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>
</main>`;
}
