import { SIMULATOR } from '../catalogue';
import type { Model } from '../model';
import { nextMove } from './next-move';

/** A model that follows rules. Its reply depends on the request alone. */
export const simulator: Model = {
  id: SIMULATOR,
  async generate(request, { signal, stream, onProgress }) {
    signal.throwIfAborted();
    const move = nextMove(request);
    const reply = { finishReason: 'STOP', servedModel: SIMULATOR };
    if ('call' in move) return { ...reply, parts: [{ functionCall: { id: '', name: move.call, args: move.args } }] };
    if (stream) for (const text of move.say.split(/(?<=\n\n)/)) onProgress({ type: 'text', text });
    return { ...reply, parts: [{ text: move.say }] };
  },
};
