import { escapeRegExp } from '../../escape-regexp';
import { CHAT_FOLDER, pathInFolder } from '../../trace/environment-calls';
import type { JsonObject } from '../../trace/event';
import { requireText } from '../lookup';
import { keepChanges } from '../scripts/output-files';
import type { Call } from '../tool';
import { chatFolderOf, type Listing } from './chat-folder';
import { environmentTool, shortened } from './result';

const PATH = { type: 'string', description: 'The path, from the working folder.' };
const MAX_NAME_BYTES = 255;
/** More than can be sent, since a numbered line has at least seven characters. */
const MOST_LINES = 5000;

export const readFile = environmentTool(
  {
    name: 'ReadFile',
    description: 'Gives the text of a file in the working folder, with a number before each line.',
    parameters: {
      type: 'object',
      properties: {
        path: PATH,
        start_line: { type: 'integer', description: 'The first line to give, counted from 1.' },
        end_line: { type: 'integer', description: 'The last line to give. Without it, the rest of the file.' },
      },
      required: ['path'],
    },
  },
  (args, call) => {
    const start = Math.max(1, lineNumber(args, 'start_line') || 1);
    const last = lineNumber(args, 'end_line') || Number.POSITIVE_INFINITY;
    const whole = existingFile(args, call).bytes.toString();
    // Before it is cut, which could halve a secret.
    const text = call.turn.host.mask?.()?.text(whole) ?? whole;
    const lines = text === '' ? [] : text.split(/(?<=\n)/);
    const [total_lines, end] = [lines.length, Math.min(lines.length, last)];
    if (total_lines === 0 && start === 1 && end === 0) return { content: '' };
    if (start > end) {
      const error = start > total_lines ? `The file ends before line ${start}.` : 'start_line comes after end_line.';
      return { status: 'error', error, total_lines };
    }
    const chosen = lines.slice(start - 1, end);
    const numbered = chosen.slice(0, MOST_LINES).map((line, index) => `${String(start + index).padStart(6)}\t${line}`);
    const isPart = start > 1 || end < total_lines || Buffer.byteLength(chosen.join('')) > 120_000;
    return { content: shortened(numbered.join('')), ...(isPart && { total_lines }) };
  },
);

export const editFile = environmentTool(
  {
    name: 'EditFile',
    description: 'Replaces one piece of text in a file that exists. The piece must occur in it just once.',
    parameters: {
      type: 'object',
      properties: {
        path: PATH,
        old_string: { type: 'string', description: 'The text to replace, letter for letter.' },
        new_string: { type: 'string', description: 'The text to put in its place.' },
      },
      required: ['path', 'old_string', 'new_string'],
    },
  },
  (args, call) => {
    // One character for each byte, so that whatever is not UTF-8 in the file stays as it is.
    const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
    const old = escapeRegExp(asBytes(requireText(args, 'old_string')));
    const { path, bytes } = existingFile(args, call);
    const pieces = bytes.toString('latin1').split(new RegExp(old.replace(/\r?\n/g, '\\r?\\n')));
    if (pieces.length === 1) throw new Error('old_string is not in the file. Read the file to see what it holds.');
    if (pieces.length > 2)
      throw new Error(`old_string is in ${pieces.length - 1} places. Add the text around one of them.`);
    save(path, Buffer.from(pieces.join(asBytes(optionalText(args, 'new_string'))), 'latin1'), call);
    return { message: `${args.path} is changed.` };
  },
);

export const writeFile = environmentTool(
  {
    name: 'WriteFile',
    description:
      'Saves a text as a file in the working folder, in place of any that is there. Folders are made as needed.',
    parameters: {
      type: 'object',
      properties: { path: PATH, content: { type: 'string', description: 'All that the file is to hold.' } },
      required: ['path', 'content'],
    },
  },
  (args, call) => {
    const listing = chatFolderOf(call.turn);
    const path = filePath(args, listing);
    const names = path.split('/');
    const inTheWay = names.map((_, depth) => names.slice(0, depth).join('/')).find((above) => listing.has(above));
    if (inTheWay) throw new Error(`${inTheWay} is a file, so nothing can lie below it.`);
    if (names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES) || names.length > 15) {
      throw new Error('The path is too long.');
    }
    save(path, Buffer.from(optionalText(args, 'content')), call);
    return { message: `${args.path} is saved.` };
  },
);

function filePath(args: JsonObject, listing: Listing): string {
  const given = requireText(args, 'path');
  const path = pathInFolder(given);
  if (path === undefined) throw new Error(`${given} is outside the working folder.`);
  if (path === '' || [...listing.keys()].some((other) => other.startsWith(`${path}/`)))
    throw new Error(`${given} is a folder.`);
  return path;
}

function existingFile(args: JsonObject, { turn }: Call): { path: string; bytes: Buffer } {
  const listing = chatFolderOf(turn);
  const path = filePath(args, listing);
  const bytes = listing.get(path)?.();
  if (!bytes) throw new Error(`There is no file ${args.path}.`);
  return { path, bytes: Buffer.from(bytes) };
}

function save(path: string, bytes: Uint8Array, call: Call): void {
  keepChanges({ changes: new Map([[path, call.turn.host.mask?.()?.bytes(bytes) ?? bytes]]) }, call);
  call.notes.folderOf = CHAT_FOLDER;
}

function optionalText(args: JsonObject, key: string): string {
  return args[key] === undefined || args[key] === '' ? '' : requireText(args, key);
}

function lineNumber(args: JsonObject, key: string): number {
  const value = args[key] ?? 0;
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  throw new Error(`${key} must be a whole number.`);
}
