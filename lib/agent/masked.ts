// Tools' results are masked where they are made. These cover what the person and the model say.
import type { Mask } from '../grants/mask';
import type { Model } from '../models/model';
import type { Part } from '../trace/event';
import type { Progress } from '../trace/progress';
import type { Message } from '../trace/request';
import type { Prompt } from './prompt';

function maskedParts(parts: readonly Part[], mask: Mask): Part[] {
  return parts.map((part) => {
    if (!part.inlineData) return mask.json(part);
    const data = Buffer.from(mask.bytes(Buffer.from(part.inlineData.data, 'base64'))).toString('base64');
    return { ...part, inlineData: { ...mask.json({ ...part.inlineData, data: '' }), data } };
  });
}

/** A person may paste a secret, or attach a file that holds one. */
export function maskedPrompt(prompt: Prompt, mask: Mask | undefined): Prompt {
  return mask
    ? { ...prompt, parts: maskedParts(prompt.parts, mask), stateDelta: mask.json(prompt.stateDelta) }
    : prompt;
}

/** Providers remember what they made of each message object. */
const known = new WeakMap<Message, { mask: Mask; masked: Message }>();

/** The chat may hold a secret from before it was granted, which the model may then repeat. */
export function maskedModel(model: Model, mask: Mask | undefined): Model {
  if (!mask) return model;
  const maskedMessage = (message: Message): Message => {
    const earlier = known.get(message);
    const masked = earlier?.mask === mask ? earlier.masked : { ...message, parts: maskedParts(message.parts, mask) };
    known.set(message, { mask, masked });
    return masked;
  };
  return {
    id: model.id,
    async generate(request, options) {
      let stream = mask.stream();
      const onProgress = (progress: Progress): void => {
        if (progress.type === 'waiting') stream = mask.stream();
        options.onProgress(progress.type === 'text' ? { ...progress, text: stream(progress.text) } : progress);
      };
      const messages = request.messages.map(maskedMessage);
      const reply = await model.generate(
        { ...request, tools: mask.json(request.tools), messages },
        { ...options, onProgress },
      );
      return { ...reply, parts: maskedParts(reply.parts, mask) };
    },
  };
}
