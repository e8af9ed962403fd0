import type { JsonObject } from '../../trace/event';
import type { ToolDeclaration } from '../../trace/request';
import { messageOf } from '../../user-error';
import type { Call, Tool } from '../tool';

const MAX_CHARACTERS = 30_000;

/** These tools share one folder, so they take turns. Their failures have a `status`, and no `error_code`. */
export function environmentTool(
  declaration: ToolDeclaration,
  run: (args: JsonObject, call: Call) => JsonObject | Promise<JsonObject>,
): Tool {
  return {
    declaration,
    async run(args: JsonObject, call: Call): Promise<JsonObject> {
      await call.earlier;
      try {
        return { status: 'ok', ...(await run(args, call)) };
      } catch (error) {
        return { status: 'error', error: messageOf(error) };
      }
    },
  };
}

/** Counted in code points, as Python does. */
export function shortened(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const kept = [...text.slice(0, MAX_CHARACTERS * 2)].slice(0, MAX_CHARACTERS).join('');
  return kept === text ? text : `${kept}\n[cut here, after ${MAX_CHARACTERS} characters]`;
}
