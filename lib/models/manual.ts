import { randomUUID } from 'node:crypto';
import type { Part } from '../trace/event';
import type { ModelRequest } from '../trace/request';
import { UserError } from '../user-error';
import { MANUAL } from './catalogue';
import type { GenerateOptions, Model, ModelReply } from './model';

/** The person as the model: each call is announced as progress, and waits until `reply` answers it. */
export class ManualModel implements Model {
  readonly id = MANUAL;
  readonly #waiting = new Map<string, (parts: Part[]) => void>();

  generate({ tools }: ModelRequest, { signal, onProgress }: GenerateOptions): Promise<ModelReply> {
    const id = randomUUID();
    return new Promise<ModelReply>((resolve, reject) => {
      signal.addEventListener('abort', reject);
      this.#waiting.set(id, (parts) => {
        signal.removeEventListener('abort', reject);
        resolve({ parts, finishReason: 'STOP' });
      });
      onProgress({ type: 'asking', id, tools });
    }).finally(() => this.#waiting.delete(id));
  }

  reply(id: string, parts: Part[]): void {
    const answer = this.#waiting.get(id);
    if (!answer) throw new UserError('conflict', 'This step has been answered, or its turn was stopped.');
    answer(parts);
  }
}
