import { captionedName } from '../../trace/attachments';
import { callsOf, type JsonObject, responsesOf, textOf } from '../../trace/event';
import type { Message } from '../../trace/request';

/** A call with its result. */
export interface Exchange {
  name: string;
  args: JsonObject;
  result: JsonObject;
}

export interface Turn {
  prompt: string;
  /** Those attached to it. `text` is empty for one that is not text. */
  files?: { name: string; text: string }[];
  exchanges: Exchange[];
  /** The model's closing words, if it got that far. */
  answer: string;
}

export function turnsOf(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  messages.forEach((message, n) => {
    const turn = turns.at(-1);
    const results = responsesOf(message);
    if (message.role === 'model') {
      if (turn) turn.answer = textOf(message);
    } else if (results.length > 0) {
      const calls = callsOf(messages[n - 1]);
      results.forEach(({ name, response }, k) => {
        turn?.exchanges.push({ name, args: calls[k]?.args ?? {}, result: response ?? {} });
      });
    } else if (!carriesBinaryFile(message, turn)) {
      turns.push({ ...promptOf(message), exchanges: [], answer: '' });
    }
  });
  return turns;
}

function promptOf({ parts }: Message): Pick<Turn, 'prompt' | 'files'> {
  const texts = parts.flatMap(({ text }) => text ?? []);
  const files = texts.flatMap((text) => {
    const name = captionedName(text);
    return name ? { name, text: text.split('\n').slice(1).join('\n') } : [];
  });
  return { prompt: texts.filter((text) => !captionedName(text)).join('\n'), files };
}

export function isBinaryNotice(result: JsonObject): boolean {
  return 'file_path' in result && 'status' in result && !('stdout' in result);
}

/** A binary resource follows its result as a user message, a caption and the bytes, which nobody typed. */
function carriesBinaryFile(message: Message, turn: Turn | undefined): boolean {
  const last = turn?.exchanges.at(-1);
  return message.parts.length > 1 && !turn?.answer && last !== undefined && isBinaryNotice(last.result);
}

/** Whether a call was refused or failed, or a script ended badly. */
export function hasFailed({ result }: Exchange): boolean {
  return Boolean(result.error || result.status === 'error' || result.exit_code || result.timed_out);
}
