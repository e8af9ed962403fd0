import { GoogleLanguageModel } from '@ai-sdk/google/internal';
import { isObject, type JsonObject } from '../../trace/event';
import type { Message } from '../../trace/request';
import { type Dialect, withApiVersion } from './dialect';

// The SDK wraps each result as {name, content}, and ADK does not. So the SDK is handed a stand-in, which is
// swapped for the bare result in the finished body. That also spares it encoding old results again and again.
const STAND_IN = `result-${Math.random().toString(36).slice(2)}`;
const WRAPPER_START = '{"name":';
const WRAPPER_END = `,"content":"${STAND_IN}"}`;

const encodedResults = new WeakMap<JsonObject, string>();

function encodeResult(response: JsonObject): string {
  let json = encodedResults.get(response);
  if (json === undefined) {
    json = JSON.stringify(response);
    // Gemini takes a $ref key for a pointer to an attached file, so such a result goes as text.
    if (/[{,]"\$ref":/.test(json)) json = JSON.stringify({ result: json });
    encodedResults.set(response, json);
  }
  return json;
}

function withBareResults(body: string, messages: Message[]): string {
  let bare = '';
  let from = 0;
  for (const { role, parts } of messages) {
    for (const { functionResponse } of parts) {
      if (!functionResponse || role !== 'user') continue;
      const end = body.indexOf(WRAPPER_END, from);
      bare += body.slice(from, body.lastIndexOf(WRAPPER_START, end)) + encodeResult(functionResponse.response);
      from = end + WRAPPER_END.length;
    }
  }
  return bare + body.slice(from);
}

/** Gemini signs only the first call of a batch. Left alone, the SDK would put its placeholder on each unsigned one. */
function signatureOf({ parts }: Message, index: number): string | undefined {
  const calls = parts.filter(({ functionCall }) => functionCall);
  const opensUnsignedBatch =
    calls.length > 1 && calls[0] === parts[index] && !calls.some((call) => call.thoughtSignature);
  return opensUnsignedBatch ? 'skip_thought_signature_validator' : parts[index]?.thoughtSignature;
}

export const google: Dialect = {
  // The class alone, as `createGoogle` would also load the speech, video and batch clients.
  connect: ({ name, address, apiKey }, fetch, messages) =>
    new GoogleLanguageModel(name, {
      provider: 'google.generative-ai',
      baseURL: withApiVersion(address, 'v1beta'),
      headers: { 'x-goog-api-key': apiKey },
      // A call that Gemini gave no id goes back under the loop's number.
      generateId: () => '',
      fetch: (url, init) => fetch(url, { ...init, body: withBareResults(String(init?.body), messages) }),
    }),
  accepts: () => true,
  resultOutput: () => ({ type: 'text', value: STAND_IN }),
  partOptions(message, index) {
    const thoughtSignature = signatureOf(message, index);
    return thoughtSignature ? { google: { thoughtSignature } } : undefined;
  },
  servedModel: (raw) => (isObject(raw) && typeof raw.modelVersion === 'string' ? raw.modelVersion : undefined),
};
