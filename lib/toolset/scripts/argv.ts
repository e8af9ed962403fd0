import { pythonStr } from '../../skills/python-text';
import { isObject, type JsonObject } from '../../trace/event';
import { ToolError } from '../tool';

/** The command line that the arguments of `run_skill_script` stand for. */
export function argvOf(call: JsonObject): string[] {
  const [args, short, positional] = [call.args ?? {}, call.short_options ?? {}, call.positional_args ?? []];
  if ('command' in call) refuse('There is no argument named command: give file_path and args.');
  if (!isObject(args) && !Array.isArray(args)) refuse('args must be an object or a list.');
  if (!isObject(short)) refuse('short_options must be an object.');
  if (!Array.isArray(positional)) refuse('positional_args must be a list.');

  const rest = [...options('-', short), ...(positional.length > 0 ? ['--', ...positional.map(pythonStr)] : [])];
  if (isObject(args)) return [...options('--', args), ...rest];
  if (rest.length > 0)
    refuse('A list in args is the whole command line, so leave out short_options and positional_args.');
  return args.map(pythonStr);
}

function options(dashes: string, values: JsonObject): string[] {
  return Object.entries(values).flatMap(([key, value]) => [dashes + key, pythonStr(value)]);
}

function refuse(reason: string): never {
  throw new ToolError('INVALID_ARGUMENTS', reason);
}
