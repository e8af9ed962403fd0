import { isObject, type JsonObject } from '../../trace/event';
import { excerptOf } from './excerpt';
import { blockQuote, code, codeBlock, listed, plain } from './markdown';
import type { Mention } from './mentions';
import { type Exchange, hasFailed, isBinaryNotice } from './turns';

export function quoteResult(kind: Mention['kind'], exchange: Exchange, prompt: string): string {
  if (kind === 'tool') return quoteTool(exchange);
  if (exchange.result.error) return quoteError(exchange);
  return kind === 'script' ? quoteScript(exchange) : quoteFile(exchange, prompt);
}

export function quoteError({ name, args, result }: Exchange): string {
  const subject = args.file_path ?? args.skill_name;
  const reason = result.error_code ? ` with ${code(String(result.error_code))}` : '';
  const message = typeof result.error === 'string' ? result.error : JSON.stringify(result.error);
  return `${code(name)} failed${subject ? ` for ${code(String(subject))}` : ''}${reason}:\n\n> ${plain(message ?? '', 1000)}`;
}

function quoteFile({ args, result }: Exchange, prompt: string): string {
  const path = String(args.file_path);
  const content = String(result.content ?? '');
  if (isBinaryNotice(result)) return `${code(path)} is a binary file, which I cannot read.`;
  if (!content.trim()) return `${code(path)} is empty.`;
  const { text, isWhole } = excerptOf(content, prompt);
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? 'txt';
  const quoted = ['md', 'markdown'].includes(extension)
    ? blockQuote(text)
    : codeBlock(text, extension === 'txt' ? 'text' : extension);
  return `${isWhole ? 'From' : 'The closest part of'} ${code(path)}:\n\n${quoted}`;
}

function quoteScript(exchange: Exchange): string {
  const { args, result } = exchange;
  const command = code([args.file_path, ...argvOf(args.args).map(shellWord)].join(' '));
  const [stdout = '', stderr = ''] = [result.stdout, result.stderr].map((text) => String(text ?? '').trimEnd());
  const lines: string[] = [];
  if (hasFailed(exchange)) {
    const ending = result.timed_out
      ? 'ran out of time'
      : `failed${result.exit_code ? ` with exit code ${result.exit_code}` : ''}`;
    lines.push(...(stderr ? [`${command} ${ending}:`, codeBlock(stderr.slice(-3000))] : [`${command} ${ending}.`]));
    if (stdout) lines.push('It had printed:', codeBlock(stdout));
  } else {
    lines.push(...(stdout ? [`${command} printed:`, codeBlock(stdout)] : [`${command} ran, and printed nothing.`]));
    if (stderr) lines.push('It also warned:', codeBlock(stderr));
  }
  const saved = Array.isArray(result.saved_artifacts) ? result.saved_artifacts.map(String) : [];
  if (saved.length > 0) lines.push(`It saved ${listed(saved.map(code))}.`);
  return lines.join('\n\n');
}

function argvOf(args: unknown): string[] {
  if (isObject(args)) return Object.entries(args).flatMap(([name, value]) => [`--${name}`, String(value)]);
  return Array.isArray(args) ? args.map(String) : [];
}

function shellWord(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : JSON.stringify(word);
}

function quoteTool(exchange: Exchange): string {
  const { name, args, result } = exchange;
  if (result.error) return quoteError(exchange);
  const given = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${code(`${name}(${given.join(', ')})`)} returned:\n\n${quoteValue(result)}`;
}

function quoteValue(result: JsonObject): string {
  const fields = Object.entries(result);
  const isBrief = (value: unknown): boolean =>
    typeof value !== 'object' && String(value).length <= 300 && !String(value).trim().includes('\n');
  if (fields.length === 1 && typeof result.result === 'string') {
    return isBrief(result.result) && result.result.trim() ? `> ${plain(result.result)}` : codeBlock(result.result);
  }
  if (fields.length === 0 || fields.length > 12 || !fields.every(([, value]) => isBrief(value))) {
    return codeBlock(JSON.stringify(result, null, 2), 'json');
  }
  return fields.map(([key, value]) => `- **${plain(key)}**: ${plain(String(value))}`).join('\n');
}
