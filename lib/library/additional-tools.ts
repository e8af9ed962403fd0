import type { ToolSet } from 'ai';
import { asResult } from '../toolset/additional-tools';
import type { Tool } from '../toolset/tool';

/** A function of one object of arguments, or a tool made with the AI SDK's `tool()`. */
export type AdditionalTool = ((args: never) => unknown) | ToolSet[string];

/** An AI SDK tool is run by the SDK. In the pool it only holds its place. */
export function poolTool(name: string, given: AdditionalTool): Tool {
  const run = typeof given === 'function' ? given : (): null => null;
  const properties = Object.fromEntries(parameterNames(run).map((key) => [key, {}]));
  return {
    declaration: { name, description: name.replace(/[_-]+/g, ' '), parameters: { type: 'object', properties } },
    run: async (args) => asResult(JSON.parse(JSON.stringify(await run(args as never)) ?? 'null')),
  };
}

/** The keys that a function takes apart in `({ port, day = 1 }) => …`. A minifier leaves them as they are. */
function parameterNames(run: (args: never) => unknown): string[] {
  const pattern = /^[^(=]*\(\s*\{([^)]*)/.exec(String(run))?.[1] ?? '';
  const flat = pattern.replace(/\/\*.*?\*\/|\/\/.*|"[^"]*"|'[^']*'|\{[^{}]*\}|\[[^[\]]*\]/g, '');
  return (flat.split('}')[0] ?? '').split(',').flatMap((item) => /^\s*([\w$]+)/.exec(item)?.[1] ?? []);
}
