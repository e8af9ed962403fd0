import { isObject, type JsonObject } from '../../trace/event';
import { BadReply } from './limits';

/** The facts of a failed call, wherever in the SDK's chain of errors they lie. */
export interface FailureFacts {
  badReply?: BadReply;
  /** A system error code, such as ECONNREFUSED. */
  systemCode?: string;
  status?: number;
  /** The provider's own words. */
  said: string;
  /** The whole error body, to search for a provider's codes. */
  body: string;
  retryAfterMs?: number;
}

export function readFailure(error: unknown): FailureFacts {
  const chain: JsonObject[] = [];
  for (let link = error; isObject(link) && chain.length < 10; link = link.cause) chain.push(link);
  const [top = {}] = chain;
  const body = typeof top.responseBody === 'string' ? top.responseBody : JSON.stringify(top.data ?? '');
  const system = chain.find((link) => link instanceof Error && /^[A-Z][A-Z_\d]+$/.test(String(link.code)));
  return {
    badReply: chain.find((link) => link instanceof BadReply) as BadReply | undefined,
    systemCode: system?.code as string | undefined,
    // An error that the provider sent inside a stream is a plain object, and may have no status.
    status: typeof top.statusCode === 'number' ? top.statusCode : error instanceof Error ? undefined : 500,
    said: messageIn(body) ?? String(top.message ?? error),
    body,
    retryAfterMs: retryDelay(body, isObject(top.responseHeaders) ? top.responseHeaders : {}),
  };
}

/** Servers that only resemble OpenAI's put their message in several places. */
function messageIn(body: string): string | undefined {
  try {
    const json = JSON.parse(body);
    return [json.error?.message, json.error, json.message, json.detail].find((text) => typeof text === 'string');
  } catch {
    return undefined;
  }
}

/** Gemini names the wait only in the body; the others use headers. */
function retryDelay(body: string, headers: JsonObject): number | undefined {
  const waits = [
    Number(/"retryDelay"\s*:\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
    Number(headers['retry-after-ms']),
    Number(headers['retry-after']) * 1000,
    Date.parse(String(headers['retry-after'])) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait !== undefined && wait > 0 ? Math.ceil(wait) : undefined;
}
