import { type Agent, findSkill } from '../toolset/agent';
import type { JsonObject, Part } from '../trace/event';

export interface Prompt {
  parts: Part[];
  /** A skill to load before the model is asked. */
  forcedSkill?: string;
  stateDelta?: JsonObject;
}

/** A message that starts with `/name` or `/skill name` forces that skill. Any other slash is only text. */
export function readPrompt(parts: Part[], agent: Agent): Prompt {
  const [first, ...others] = parts;
  const text = first?.text ?? '';
  for (const pattern of [/^\/skill\s+(\S+)\s*/, /^\/(\S+)\s*/]) {
    const [command = '', name = ''] = pattern.exec(text) ?? [];
    if (!findSkill(agent, name)) continue;
    return { parts: [{ text: text.slice(command.length) || `Use the skill ${name}.` }, ...others], forcedSkill: name };
  }
  return { parts };
}
