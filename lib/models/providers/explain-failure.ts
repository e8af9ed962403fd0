import { PROVIDER_FACTS } from '../catalogue';
import { withoutPassword } from '../credentials';
import type { Endpoint } from './dialect';
import type { BadReply, Limits } from './limits';
import { type FailureFacts, readFailure } from './read-failure';

export interface Failure {
  code: string;
  /** What went wrong, then what to do. */
  message: string;
  /** Present if another try may succeed. */
  retry?: { reason: string; afterMs?: number };
}

const MAX_QUOTE = 400;

export function explainFailure(error: unknown, endpoint: Endpoint, limits: Limits): Failure {
  const facts = readFailure(error);
  const { badReply, status, systemCode } = facts;
  if (badReply) return explainBadReply(badReply, endpoint, limits);
  if (status !== undefined && status >= 300) {
    const failure = explainStatus(status, facts, endpoint);
    return facts.said ? { ...failure, message: `${failure.message} It said: ${quote(facts.said, endpoint)}` } : failure;
  }
  if (systemCode === 'ECONNRESET' || systemCode === 'EPIPE' || /without a finish reason/.test(facts.said))
    return cutShort(endpoint);
  if (systemCode) return unreachable(systemCode, endpoint);
  return malformed(endpoint, ` (${quote(facts.said, endpoint)})`);
}

function explainStatus(status: number, { body, said, retryAfterMs }: FailureFacts, endpoint: Endpoint): Failure {
  const { provider, name } = endpoint;
  const { keyVariables, addressVariable } = PROVIDER_FACTS[provider];
  const who = nameOf(endpoint);
  const orVariable = keyVariables[0] ? `, or set ${keyVariables[0]}` : '';
  if (status < 400) {
    const advice = `Set ${addressVariable} to the final address: redirects are not followed, to protect the key.`;
    return { code: 'UNREACHABLE', message: `${who} redirected the request. ${advice}` };
  }
  if (status === 401 || /API_KEY_INVALID|API key (not valid|expired)/.test(body)) {
    const problem = endpoint.apiKey ? 'did not accept the API key' : 'wants an API key';
    return { code: 'UNAUTHENTICATED', message: `${who} ${problem}. Paste a valid one in the workbench${orVariable}.` };
  }
  if (status === 403) {
    const advice = "Check the key's restrictions and its project's access, or choose another model.";
    return { code: 'PERMISSION_DENIED', message: `${who} does not let this key use ${name}. ${advice}` };
  }
  if (status === 404 || /"model_not_found"/.test(body)) {
    const advice =
      provider === 'ollama'
        ? `Run "ollama pull ${name}", or choose a model from "ollama list".`
        : 'Check the id, or choose another: models are retired, and some are closed to newer keys.';
    return { code: 'MODEL_NOT_FOUND', message: `${who} has no model ${name} at ${addressOf(endpoint)}. ${advice}` };
  }
  if (status === 402 || /insufficient_quota|credit balance/.test(body) || (status === 429 && /limit: 0\b/.test(said))) {
    const advice = "Check the account's plan and billing, or choose another model.";
    return { code: 'RESOURCE_EXHAUSTED', message: `${who} has no quota for ${name} on this key. ${advice}` };
  }
  if (status === 429 && /PerDay|per day/.test(body)) {
    const advice = 'Choose another model, raise the quota, or try again tomorrow.';
    return { code: 'RESOURCE_EXHAUSTED', message: `Today's ${who} quota for ${name} is used up. ${advice}` };
  }
  if (status === 429) {
    const wait = retryAfterMs ? `${Math.ceil(retryAfterMs / 1000)} s` : 'a minute';
    return {
      code: 'RESOURCE_EXHAUSTED',
      message: `${who} is limiting requests to ${name}. Wait ${wait} and retry, or choose another model.`,
      retry: { reason: `${who} is limiting requests.`, afterMs: retryAfterMs },
    };
  }
  if (status >= 500 || status === 408) {
    return {
      code: 'UNAVAILABLE',
      message: `${who} is overloaded or failing (HTTP ${status}). Retry in a moment, or choose another model.`,
      retry: { reason: `${who} answered HTTP ${status}.`, afterMs: retryAfterMs },
    };
  }
  if (status === 413 || /context.(length|window)|too long|exceeds the maximum number of tokens/i.test(said)) {
    const advice = 'Start a new chat, or choose a model with a larger context.';
    return { code: 'CONTEXT_TOO_LONG', message: `This chat is too long for ${name}. ${advice}` };
  }
  const advice = 'Check that the model can call tools and that their schemas are valid, or start a new chat.';
  return { code: 'INVALID_REQUEST', message: `${who} refused the request (HTTP ${status}). ${advice}` };
}

function explainBadReply({ kind, message }: BadReply, endpoint: Endpoint, limits: Limits): Failure {
  const who = nameOf(endpoint);
  const advice = 'Retry, or choose another model.';
  switch (kind) {
    case 'silent':
      return { code: 'TIMEOUT', message: `${who} sent nothing for ${limits.silenceMs / 1000} s. ${advice}` };
    case 'slow':
      return { code: 'TIMEOUT', message: `${who} did not finish its reply in ${limits.replyMs / 1000} s. ${advice}` };
    case 'endless':
      return {
        code: 'REPLY_TOO_LONG',
        message: `The reply of ${endpoint.name} did not end, and was dropped. ${advice}`,
      };
    case 'arguments':
      return {
        code: 'MALFORMED_FUNCTION_CALL',
        message: `${endpoint.name} made a call whose arguments are not a JSON object. ${advice} It wrote: ${quote(message, endpoint)}`,
      };
    case 'cut':
      return cutShort(endpoint);
    case 'malformed':
      return malformed(endpoint, '');
  }
}

function cutShort(endpoint: Endpoint): Failure {
  const who = nameOf(endpoint);
  return {
    code: 'REPLY_CUT_SHORT',
    message: `${who} broke off before its reply was complete. Check the connection and the address, then retry.`,
    retry: { reason: `${who} broke off its reply.` },
  };
}

function unreachable(systemCode: string, endpoint: Endpoint): Failure {
  const { label, addressVariable } = PROVIDER_FACTS[endpoint.provider];
  const advice =
    endpoint.provider === 'ollama'
      ? `Start it with "ollama serve", or set ${addressVariable}.`
      : `Check your connection, and the address (${addressVariable}).`;
  const what = endpoint.provider === 'compatible' ? 'the server' : label;
  return {
    code: 'UNREACHABLE',
    message: `Could not reach ${what} at ${addressOf(endpoint)} (${systemCode}). ${advice}`,
  };
}

function malformed(endpoint: Endpoint, detail: string): Failure {
  const advice = `Retry. If it happens again, check that ${addressOf(endpoint)} is the right address.`;
  return {
    code: 'MALFORMED_REPLY',
    message: `${nameOf(endpoint)} sent a reply that cannot be read${detail}. ${advice}`,
  };
}

function nameOf({ provider, address }: Endpoint): string {
  return provider === 'compatible' ? new URL(address).host : PROVIDER_FACTS[provider].label;
}

function addressOf({ address }: Endpoint): string {
  return withoutPassword(address);
}

/** Servers echo keys, whole or with the middle starred out. Secrets go before the cut, which could split one. */
function quote(text: string, { apiKey, address }: Endpoint): string {
  const secrets = [apiKey, new URL(address).password].filter((secret) => secret) as string[];
  const line = secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text)
    .slice(0, MAX_QUOTE * 4)
    .replace(/[\w-]+\*{3,}[\w-]*/g, '[hidden]')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return line.length > MAX_QUOTE ? `${line.slice(0, MAX_QUOTE)}…` : line;
}
