import type { Parameter } from './parameter';
import { parametersOfUsage } from './usage-line';

const MAX_SOURCE = 200_000;
const DECLARATION =
  /(?:add_argument|click\.option|click\.argument)\(((?:"[^"\n]*"|'[^'\n]*'|\([^()]*\)|[^()"']){0,600})\)/g;

/** What a script takes, as far as argparse, click, a usage message or its reading of argv shows. */
export function parametersOfSource(wholeSource: string, subcommand?: string): Parameter[] {
  const source = wholeSource.slice(0, MAX_SOURCE);
  const readers = [() => fromDeclarations(source, subcommand), () => fromUsageMessage(source), () => fromArgv(source)];
  return readers.map((read) => read()).find((parameters) => parameters.length > 0) ?? [];
}

export function subcommandsOf(source: string): string[] {
  return [...source.matchAll(/add_parser\(\s*["']([\w-]+)/g)].map(([, name = '']) => name);
}

function fromDeclarations(source: string, subcommand: string | undefined): Parameter[] {
  const [common = '', ...sections] = source.split(/add_parser\(\s*["']/);
  const own = sections.find((section) => /^[\w-]+/.exec(section)?.[0] === subcommand) ?? '';
  const declared = (text: string): Parameter[] =>
    [...text.matchAll(DECLARATION)].flatMap(([, call = '']) => declare(call));
  if (sections.length === 0) return declared(common);
  const command: Parameter = { name: 'command', required: true, choices: subcommandsOf(source), preset: subcommand };
  return [...declared(common), command, ...declared(own)];
}

function declare(call: string): Parameter[] {
  const names = [...call.replace(/\w+\s*=.*/s, '').matchAll(/["']([\w-]+)["']/g)].map(([, name = '']) => name);
  const spelling = names.find((name) => name.startsWith('--')) ?? names[0];
  if (!spelling) return [];
  const flag = spelling.startsWith('-') ? spelling : undefined;
  const isNumber = /type\s*=\s*(?:int|float)\b/.test(call);
  const choices = /(?:choices\s*=|Choice\()\s*[[({]([^\])}]*)/.exec(call)?.[1]?.match(/[\w./+-]+/g) ?? undefined;
  let type: Parameter['type'] = isNumber ? (/type\s*=\s*int\b/.test(call) ? 'integer' : 'number') : undefined;
  if (/nargs\s*=\s*(?:["'][+*]|-1|[2-9])/.test(call)) type = isNumber ? 'numbers' : 'list';
  if (/store_true|store_false|is_flag|BooleanOptionalAction/.test(call)) type = 'boolean';
  const required = flag ? /required\s*=\s*True/.test(call) : !/nargs\s*=\s*["'][?*]|default\s*=/.test(call);
  const hint = /help\s*=\s*f?(["'])(.*?)\1/.exec(call)?.[2];
  return [{ name: spelling.replace(/^-+/, ''), flag, required, type, choices, hint }];
}

function fromUsageMessage(source: string): Parameter[] {
  const [, quote, line] = /(["']?)usage:\s+(?:(?:python3?|bash|sh) )?(?:\$\(.*?\)|\S+) (.*)/i.exec(source) ?? [];
  const usage =
    (quote ? line?.split(new RegExp(String.raw`(?<!\\)${quote}|\\n`))[0] : line?.replace(/\}"?$/, '')) ?? '';
  // In a usage message, a bare word stands for a value.
  const marked = usage.replace(/\\(?=["'])/g, '').replace(/(?<=^|\s)[a-z_]+(?=\s|$)/gi, '<$&>');
  return parametersOfUsage(marked, () => false);
}

function fromArgv(source: string): Parameter[] {
  const options = [...source.matchAll(/^[ \t]*(?:-\w\|)?(--[\w-]+)(?:\|-\w)?\)([^;]*)/gm)].flatMap(
    ([, flag = '', body = '']): Parameter[] => {
      const name = flag.slice(2);
      return name === 'help'
        ? []
        : [
            {
              name,
              flag,
              required: false,
              type: /\$\{?2|shift/.test(body) && /\$\{?[12]/.test(body) ? undefined : 'boolean',
            },
          ];
    },
  );
  if (options.length > 0) return options;

  // In a shell function, $1 is the function's own; in awk's quotes, a field.
  const outer = source.replace(/^(?:function )?[\w-]+ ?\(\) ?\{(?:.*\}$|[\s\S]{0,3000}?^\})|awk [^'\n]*'[^']*'/gm, '');
  const positions = new Map<number, Parameter>();
  for (const line of outer.split('\n').filter((each) => each.length < 300 && !/^\s*#/.test(each))) {
    const variable = /^\s*(?:readonly )?(\w+) ?=/.exec(line)?.[1]?.toLowerCase();
    for (const [, python, rest, shell, all] of line.matchAll(/argv\[([1-9])(:)?\]|\$\{?([1-9])|\$\{?([*@])/g)) {
      const position = Number(python ?? shell ?? 1);
      const required = !/\$\{\d:?-|\belse\b/.test(line);
      const type = /\b(?:int|float)\(/.test(line) ? (rest ? 'numbers' : 'number') : undefined;
      const name = variable ?? (rest || all ? 'text' : `argument ${position}`);
      if (!positions.has(position) || (variable && positions.get(position)?.name.startsWith('argument'))) {
        positions.set(position, { name, required, type });
      }
    }
  }
  return [...positions].sort(([a], [b]) => a - b).map(([, parameter]) => parameter);
}
