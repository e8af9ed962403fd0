import type { Mask } from '../grants/mask';
import type { Part } from '../trace/event';
import type { Prompt } from './prompt';

/** A person may paste a secret, or attach a file that holds one. */
export function maskedPrompt(prompt: Prompt, mask: Mask | undefined): Prompt {
  if (!mask) return prompt;
  const masked = (part: Part): Part => {
    if (!part.inlineData) return mask.json(part);
    const data = Buffer.from(mask.bytes(Buffer.from(part.inlineData.data, 'base64'))).toString('base64');
    return { ...part, inlineData: { ...mask.json({ ...part.inlineData, data: '' }), data } };
  };
  return { ...prompt, parts: prompt.parts.map(masked), stateDelta: mask.json(prompt.stateDelta) };
}
