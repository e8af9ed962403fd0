import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ModelRequest } from '../../trace/request';
import { type GenerateOptions, type Model, ModelError, type ModelReply } from '../model';
import type { Dialect, Endpoint } from './dialect';
import { explainFailure } from './explain-failure';
import { keepAliveFetch } from './keep-alive-fetch';
import { DEFAULT_LIMITS, type Limits } from './limits';
import { readStream } from './read-stream';
import { toPrompt } from './to-prompt';
import { toReply } from './to-reply';

/** A model behind any of the AI SDK's providers. It sends no sampling or thinking settings: newer models refuse some. */
export function providerModel(
  id: string,
  endpoint: Endpoint,
  dialect: Dialect,
  limits: Limits = DEFAULT_LIMITS,
): Model {
  const owner = `${endpoint.provider}/${endpoint.name}`;

  async function ask(request: ModelRequest, { signal, stream, onProgress }: GenerateOptions): Promise<ModelReply> {
    const model = dialect.connect(endpoint, keepAliveFetch(limits, stream), request.messages);
    const call: LanguageModelV4CallOptions = {
      prompt: toPrompt(request, owner, dialect),
      tools: request.tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        inputSchema: parameters,
      })),
      providerOptions: dialect.providerOptions,
      includeRawChunks: dialect.servedModel !== undefined,
      abortSignal: signal,
    };
    if (stream) {
      const onText = (text: string): void => onProgress({ type: 'text', text });
      return toReply(await readStream((await model.doStream(call)).stream, dialect, onText), owner);
    }
    const result = await model.doGenerate(call);
    const servedModel = dialect.servedModel?.(result.response?.body) ?? result.response?.modelId;
    return toReply({ ...result, servedModel }, owner);
  }

  async function generate(request: ModelRequest, options: GenerateOptions): Promise<ModelReply> {
    for (let tries = 0; ; tries++) {
      try {
        return await ask(request, options);
      } catch (error) {
        options.signal.throwIfAborted();
        const { code, message, retry } = explainFailure(error, endpoint, limits);
        const waitMs = retry?.afterMs ?? limits.backoffMs * 2 ** tries;
        if (!retry || tries === limits.retries || waitMs > limits.longestWaitMs) throw new ModelError(code, message);
        options.onProgress({
          type: 'waiting',
          until: Date.now() + waitMs,
          reason: retry.reason,
          ...(code === 'RESOURCE_EXHAUSTED' && { isRateLimit: true }),
        });
        await sleep(waitMs, undefined, { signal: options.signal });
      }
    }
  }

  return { id, generate };
}
