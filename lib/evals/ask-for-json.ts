import type * as z from 'zod';
import { SIMULATOR } from '../models/catalogue';
import type { GenerateOptions, Model } from '../models/model';
import { textOf } from '../trace/event';
import { oneLine } from '../trace/format';
import type { Message } from '../trace/request';
import { messageOf, UserError } from '../user-error';

export type AskOptions = Pick<GenerateOptions, 'signal' | 'onProgress'>;

interface Question<Schema extends z.ZodType> {
  system: string;
  /** Sent as JSON, which keeps a stranger's text from passing for instructions. */
  material: unknown;
  answer: Schema;
}

/** `task` completes "The simulator cannot …". */
export function requireLanguageModel(id: string, task: string): void {
  if (id === SIMULATOR)
    throw new UserError('invalid', `The simulator cannot ${task}: it is no language model. Choose a real model.`);
}

/** Asks once more, saying what was wrong, if the first reply does not fit. */
export async function askForJson<Schema extends z.ZodType>(
  model: Model,
  { system, material, answer }: Question<Schema>,
  options: AskOptions,
): Promise<z.output<Schema>> {
  const messages: Message[] = [{ role: 'user', parts: [{ text: JSON.stringify(material, null, 1) }] }];
  for (let isRetry = false; ; isRetry = true) {
    const { parts } = await model
      .generate({ system, tools: [], messages }, { ...options, stream: false })
      .catch((error: unknown) => {
        options.signal.throwIfAborted();
        throw new UserError('unavailable', messageOf(error));
      });
    const text = textOf({ role: 'model', parts });
    const json = jsonIn(text);
    const result = answer.safeParse(json);
    if (result.success) return result.data;
    const fault = json === undefined ? 'it holds no JSON object' : result.error.issues[0]?.message;
    if (isRetry)
      throw new UserError('unavailable', `The reply of ${model.id} could not be used (${fault}): "${oneLine(text)}"`);
    messages.push(
      { role: 'model', parts: [{ text: text.trim() || '(nothing)' }] },
      { role: 'user', parts: [{ text: `That cannot be used: ${fault}. Reply again, with the JSON object alone.` }] },
    );
  }
}

/** Models like to put a sentence or a code fence around it. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
