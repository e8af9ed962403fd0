import parse from 'shell-quote/parse';
import type { FunctionCall } from './event';

/** The shell and file tools, in the order in which they are offered. They take no prefix. */
const ENVIRONMENT_TOOLS = ['Execute', 'ReadFile', 'EditFile', 'WriteFile'] as const;

/** The chat's folder, as a command sees it. */
export const WORKING_FOLDER = '/workspace';

/** The value of `folderOf` for changes to the chat's folder. No skill can have this name. */
export const CHAT_FOLDER = '';

const LONGEST_PARSED = 10_000;
const RUNNERS = /^(python[\d.]*|node|bash|sh|source|\.|uv|run|npx|tsx|bun|env|time|exec|-.*|\w+=.*)$/;

export type EnvironmentToolName = (typeof ENVIRONMENT_TOOLS)[number];

export function isEnvironmentTool(name: string): name is EnvironmentToolName {
  return ENVIRONMENT_TOOLS.some((tool) => tool === name);
}

export function skillFolderOf(name: string): string {
  return `skills/${name.replace(/^\.|[/\0]/g, '_')}`;
}

/** A path within the chat's folder, given from the folder `from` in it; undefined if it leads outside. */
export function pathInFolder(path: string, from = ''): string | undefined {
  const names: string[] = [];
  for (const name of (path.startsWith('/') ? path : `${WORKING_FOLDER}/${from}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return `/${names[0]}` === WORKING_FOLDER && !path.includes('\0') ? names.slice(1).join('/') : undefined;
}

interface Credit {
  skill: string;
  /** Relative to the skill's folder. */
  file: string;
  use: 'read' | 'ran';
}

/** The files of skills that a call reads or runs, as far as its words show. Scripts come first. */
export function creditsOf({ name, args }: Pick<FunctionCall, 'name' | 'args'>): Credit[] {
  if (name === 'ReadFile' && typeof args?.path === 'string') return creditFor(pathInFolder(args.path), 'read');
  if (name !== 'Execute' || typeof args?.command !== 'string') return [];
  const credits: Credit[] = [];
  let folder = '';
  for (const words of simpleCommands(args.command)) {
    const start = words.findIndex((word) => !RUNNERS.test(word));
    if (words[0] === 'cd') folder = pathInFolder(words[1] ?? '', folder) ?? '';
    for (const [index, word] of words.entries()) {
      const isModule = words[index - 1] === '-m' && index === start;
      const path = isModule ? `${word.replaceAll('.', '/')}.py` : word;
      const reads = /^(cat|head|tail|sed|grep|less)$/.test(words[0] ?? '');
      if (/^[^\s]+\.[a-z]\w*$/i.test(path) && (index === start || reads)) {
        credits.push(...creditFor(pathInFolder(path, folder), index === start ? 'ran' : 'read'));
      }
    }
  }
  return credits.sort((a, b) => a.use.localeCompare(b.use));
}

function creditFor(path: string | undefined, use: Credit['use']): Credit[] {
  const [, skill, file] = /^skills\/([^/]+)\/(.+)$/.exec(path ?? '') ?? [];
  return skill && file ? [{ skill, file, use }] : [];
}

function simpleCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  try {
    for (const token of parse(line.slice(0, LONGEST_PARSED).replaceAll('\\\n', ' ').replaceAll('\n', ' ; '))) {
      if (typeof token === 'string') commands.at(-1)?.push(token);
      else if ('op' in token && /^(&&|\|\||[;|&(])$/.test(token.op)) commands.push([]);
    }
  } catch {
    // The parser knows less than bash does. Such a command goes uncredited.
  }
  return commands;
}
