import type { Parameter } from './parameter';

const TOKEN = /(?:"[^"]*"|'[^']*'|<[^<>\s][^<>]*>|\{[^{}]*\}|[^\s[\]])+|[[\]]/g;
const ENDS_COMMAND = /^(?:#|\||&&|;|\d?>|<$|<<)/;
const PLACEHOLDER =
  /^(?:<(.+)>|\$?\{+([^{}":]+)\}+|\$(\w+)|([A-Z][A-Z_\d]{3,}|[A-Z]+_\w+|YYYY-MM-DD|URL|DIR|ID|N)|\.{3}|…)(\.{3})?$/;

/** Options that say how to work, not what on. Their values in an example are fit to use. */
const SETTING =
  /^(?:o|out|output|format|fmt|mode|style|theme|type|kind|level|depth|max|min|limit|top|chunk|batch|precision|decimals|width|height|encoding|provider|engine|model|method|sort|indent|timeout|units?)(?:[-_]|$)/;

/** The parameters in what follows a script's name on a command line, such as `--city <name> [--metric]`. */
export function parametersOfUsage(usage: string, isLiteral: (value: string) => boolean): Parameter[] {
  const tokens = (usage.match(TOKEN) ?? []).flatMap((token) => /^(--[\w-]+)=(.+)/.exec(token)?.slice(1) ?? token);
  const parameters: Parameter[] = [];
  let depth = 0;
  for (let n = 0; n < tokens.length; n++) {
    const token = tokens[n] ?? '';
    if (ENDS_COMMAND.test(token)) break;
    const required = depth === 0;
    const last = parameters.at(-1);
    if (token === '[' || token === ']') depth += token === '[' ? 1 : -1;
    else if (/^(?:\.{3}|…)$/.test(token) && last) last.type = 'list';
    else if (isFlag(token)) {
      const next = tokens[n + 1];
      const name = token.replace(/^-+/, '');
      const takesValue = next !== undefined && !isFlag(next) && !ENDS_COMMAND.test(next) && !/^[[\]]$/.test(next);
      if (takesValue) parameters.push({ ...describe(tokens[++n] ?? '', name, required, isLiteral), flag: token });
      else
        parameters.push({ name, flag: token, required: false, type: 'boolean', preset: required ? 'true' : undefined });
    } else if (token !== '--' && !/^(?:options|flags|args)$/i.test(token)) {
      const isWord = /^[a-z][a-z_-]*$/.test(token);
      const isSubcommand = isWord && required && isLiteral(token);
      if (isSubcommand) parameters.push({ name: token, required, preset: token, isFixed: true });
      else parameters.push(describe(isWord && !required ? `<${token}>` : token, undefined, required, isLiteral));
    }
  }
  return parameters.map((each, n) => (each.name ? each : { ...each, name: `argument ${n + 1}` }));
}

function isFlag(token: string): boolean {
  return /^--?[a-z][\w-]*$/i.test(token);
}

function describe(
  token: string,
  option: string | undefined,
  required: boolean,
  isLiteral: (value: string) => boolean,
): Parameter {
  const value = token.replace(/^(["'])(.*)\1$/s, '$2');
  const placeholder = PLACEHOLDER.exec(value);
  const inner = placeholder ? (placeholder.slice(1, 5).find(Boolean) ?? '') : value;
  if (/^[\w.-]+(?:\|[\w.-]+)+$/.test(inner) || /^\{[\w-]+(?:,[\w-]+)+\}$/.test(value)) {
    return { name: option ?? 'choice', required, choices: inner.split(/[|,]/) };
  }
  if (placeholder) {
    const hint = inner.toLowerCase();
    const name = option && (option.length > 1 || !hint) ? option : hint;
    return { name, required, hint, type: placeholder[5] ? 'list' : undefined };
  }
  const isSetting = SETTING.test(option ?? '') || /^(?:\/tmp\/)?(?:out|output|result)\w*\.\w+$/.test(value);
  const isUsable = required && (isSetting || isLiteral(value));
  const type = /^-?\d+(?:\.\d+)?$/.test(value) ? 'number' : undefined;
  const name = option ?? (isSetting ? 'output' : '');
  return { name, required: required && !isUsable, type, example: value, preset: isUsable ? value : undefined };
}
