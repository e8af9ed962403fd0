import {
  type Call,
  type Fault,
  type HttpError,
  inChunks,
  isFault,
  type MockServer,
  sendFault,
  sendJson,
  startMockServer,
  type Wire,
  writeEvents,
} from './mock-server';

export interface GeminiPart {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: { id?: string; name: string; args?: object };
}

interface GeminiCandidate {
  content?: { role: 'model'; parts?: GeminiPart[] };
  finishReason?: string;
  finishMessage?: string;
}

export type GeminiReply = GeminiPart[] | GeminiCandidate | Fault;

export function geminiError(code: number, status: string, message: string, details?: object[]): HttpError {
  return { status: code, body: { error: { code, status, message, details } } };
}

/** A loopback Gemini. Its `url` is what GOOGLE_GEMINI_BASE_URL takes. It serves any model, as `<id>-001`. */
export function startMockGemini(
  reply: (body: Wire, call: Call) => GeminiReply | Promise<GeminiReply>,
): Promise<MockServer> {
  return startMockServer(async (body, call, response) => {
    const [, model, method] =
      /^\/v1beta\/models\/([^:]+):(generateContent|streamGenerateContent)/.exec(call.path) ?? [];
    const answer = method ? await reply(body, call) : geminiError(404, 'NOT_FOUND', `No route ${call.path}`);
    if (isFault(answer)) return sendFault(response, answer);

    const candidate: GeminiCandidate = Array.isArray(answer)
      ? { content: { role: 'model', parts: answer }, finishReason: 'STOP' }
      : answer;
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 };
    const envelope = (each: GeminiCandidate) => ({ candidates: [each], usageMetadata, modelVersion: `${model}-001` });
    if (method === 'generateContent') sendJson(response, envelope(candidate));
    else writeEvents(response, streamed(candidate).map(envelope)).end();
  });
}

/** A text's signature comes with its last chunk, and the finish reason with the last of all. */
function streamed(candidate: GeminiCandidate): GeminiCandidate[] {
  const parts = (candidate.content?.parts ?? []).flatMap((part) => {
    if (part.text === undefined) return [part];
    return inChunks(part.text).map((text, n, all) =>
      n === all.length - 1 ? { ...part, text } : { text, thought: part.thought },
    );
  });
  const chunks = parts.map((part): GeminiCandidate => ({ content: { role: 'model', parts: [part] } }));
  return [...chunks.slice(0, -1), { ...candidate, ...chunks.at(-1) }];
}
