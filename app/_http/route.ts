import type { NextRequest } from 'next/server';
import { currentPlayground } from '@/lib/server/handover';
import type { Playground } from '@/lib/server/playground';
import { isUserError, messageOf, type UserErrorCode } from '@/lib/user-error';

const STATUS: Record<UserErrorCode, number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  too_many: 429,
  unavailable: 503,
};

export interface Context<Params> {
  request: NextRequest;
  params: Params;
  playground: Playground;
}

export type Handler<Params> = (request: NextRequest, context: { params: Promise<Params> }) => Promise<Response>;

/** A route that returns a `Response`, or a value to send as JSON. Failures become `{detail}`, as in ADK. */
export function route<Params = object>(handle: (context: Context<Params>) => unknown): Handler<Params> {
  return async (request, context) => {
    try {
      const result = await handle({ request, params: await context.params, playground: currentPlayground() });
      return result instanceof Response ? result : json(result ?? null);
    } catch (error) {
      if (isUserError(error)) return json({ detail: error.message }, STATUS[error.code]);
      console.error(error);
      return json({ detail: `Skillyard failed: ${messageOf(error)}` }, 500);
    }
  };
}

function json(value: unknown, status = 200): Response {
  const body = Buffer.from(JSON.stringify(value));
  // With the length, a client has its answer before Next has closed the stream.
  const headers = {
    'content-type': 'application/json',
    'content-length': `${body.length}`,
    'cache-control': 'no-store',
  };
  return new Response(body, { status, headers });
}
