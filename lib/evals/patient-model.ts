import { setTimeout as sleep } from 'node:timers/promises';
import { type GenerateOptions, type Model, ModelError, type ModelReply } from '../models/model';
import type { Progress } from '../trace/progress';
import type { ModelRequest } from '../trace/request';

/** How often a call uses up the provider's own retries, with no other call getting through, before it fails. */
const FRUITLESS_ROUNDS = 4;

/** A model for runs in parallel. When one call meets a rate limit, all hold back until it has passed. */
export function patientModel(model: Model): Model {
  let hold: Extract<Progress, { type: 'waiting' }> | undefined;
  let answered = 0;
  let hasGivenUp = false;

  async function holdBack({ signal, onProgress }: GenerateOptions): Promise<void> {
    while (hold && hold.until > Date.now()) {
      onProgress(hold);
      await sleep(hold.until - Date.now(), undefined, { signal });
    }
  }

  async function generate(request: ModelRequest, options: GenerateOptions): Promise<ModelReply> {
    for (let fruitless = 1; ; fruitless++) {
      await holdBack(options);
      const answeredBefore = answered;
      // A daily quota is never waited for, and so tells itself apart from a limit that passes.
      let hasWaited = false;
      const onProgress = (progress: Progress): void => {
        if (progress.type === 'waiting' && progress.isRateLimit) {
          hasWaited = true;
          if (progress.until > (hold?.until ?? 0)) hold = progress;
        }
        options.onProgress(progress);
      };
      try {
        const reply = await model.generate(request, { ...options, onProgress });
        answered++;
        hasGivenUp = false;
        return reply;
      } catch (error) {
        if (!(hasWaited && error instanceof ModelError && error.code === 'RESOURCE_EXHAUSTED')) throw error;
        if (answered > answeredBefore) fruitless = 0;
        else if (hasGivenUp || fruitless >= FRUITLESS_ROUNDS) {
          hasGivenUp = true;
          throw error;
        }
      }
    }
  }

  return { id: model.id, generate };
}
