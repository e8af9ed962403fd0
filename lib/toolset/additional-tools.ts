import { isObject, type JsonObject } from '../trace/event';
import type { ToolDeclaration } from '../trace/request';
import { keepChanges } from './scripts/output-files';
import { type Command, cut, endingOf, runScript, withLastLine } from './scripts/run-script';
import { type Tool, ToolError } from './tool';

/** Always answers with `returns`. In a text, `{name}` becomes that argument. */
export function cannedTool(declaration: ToolDeclaration, returns: unknown): Tool {
  return {
    declaration,
    run(args) {
      if (typeof returns !== 'string') return asResult(returns);
      const filled = returns.replace(/\{([\p{L}\p{N}_]+)\}/gu, (placeholder, key: string) => {
        if (!Object.hasOwn(args, key)) return placeholder;
        const value = args[key];
        return typeof value === 'string' ? value : JSON.stringify(value);
      });
      return asResult(filled);
    },
  };
}

/** Runs a script with its arguments as JSON on stdin. What it prints is the result: as JSON if it is JSON. */
export function scriptTool(
  declaration: ToolDeclaration,
  command: Omit<Command, 'args'>,
  readFiles: () => ReadonlyMap<string, Uint8Array>,
): Tool {
  return {
    declaration,
    async run(args, call) {
      const outcome = await runScript({ ...command, args: [], files: readFiles(), stdin: JSON.stringify(args) }, call);
      keepChanges(outcome, call);
      const { outputBytes } = call.turn.host;
      if (outcome.exitCode !== 0 || outcome.endedBy) {
        throw new ToolError('EXECUTION_ERROR', withLastLine(cut(outcome.stderr, outputBytes), endingOf(outcome, call)));
      }
      const printed = cut(outcome.stdout, outputBytes).trimEnd();
      try {
        return asResult(parseKeepingDigits(printed));
      } catch {
        return asResult(printed);
      }
    },
  };
}

/** JavaScript would round a whole number past 2^53, such as an id. It becomes text, with all its digits. */
function parseKeepingDigits(json: string): unknown {
  const quoteLong = (token: string): string =>
    /^-?[1-9]\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  return JSON.parse(json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/g, quoteLong));
}

export function asResult(value: unknown): JsonObject {
  return isObject(value) ? value : { result: value ?? null };
}
