import { isDeepStrictEqual } from 'node:util';
import { safeRelativePath } from '../../skills/paths';
import { applyEdits, rangeFinder, restOfLine, type Splice, startOfLine } from '../../skills/positions';
import { decodeText } from '../../skills/text';
import { readYaml } from '../../skills/yaml';
import { pairOf, toJson, type YamlList } from '../../skills/yaml/node';
import { parseYaml } from '../../skills/yaml/parse';
import { quote, writeText } from '../../skills/yaml/write';

export interface Arrival {
  folder: string;
  /** The folder of the skill that it took the place of. */
  replaces?: string;
}

/**
 * An agent.yaml with a `skills` list offers nothing else, so new folders join the list. Comments, line ends and
 * encoding stay as they are. Undefined if there is nothing to change, or no way to change only that.
 */
export function listInConfig(content: Uint8Array, arrivals: readonly Arrival[]): Uint8Array | undefined {
  const { text, encoding, valid } = decodeText(content);
  const { root, problems } = parseYaml(text);
  const list = pairOf(root, 'skills')?.value;
  if (!valid || !root || problems.length > 0 || list?.kind !== 'list') return undefined;

  const folders = list.items.map((item) => item.kind === 'scalar' && safeRelativePath(item.text));
  const expected = list.items.map(toJson);
  const splices: Splice[] = [];
  const added: string[] = [];
  for (const { folder, replaces } of arrivals) {
    if (folders.includes(folder)) continue;
    const index = replaces === undefined ? -1 : folders.indexOf(replaces);
    const item = list.items[index];
    if (item) splices.push({ start: item.start, end: item.end, text: writeText(folder) });
    else added.push(folder);
    expected[item ? index : expected.length] = folder;
  }
  if (added.length > 0) splices.push(append(list, added, text));
  if (splices.length === 0) return undefined;

  const rangeOf = rangeFinder(text);
  const before = new TextDecoder(encoding, { ignoreBOM: true }).decode(content);
  const after = applyEdits(
    before,
    splices.map((splice) => ({ ...rangeOf(splice), text: splice.text })),
  );
  if (!isDeepStrictEqual(readYaml(after).value, { ...(toJson(root) as object), skills: expected })) return undefined;
  const bytes = Buffer.from(after, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

function append(list: YamlList, items: string[], text: string): Splice {
  const last = list.items.at(-1);
  if (list.flow) {
    const start = last?.end ?? list.start + 1;
    return {
      start,
      end: start,
      text: (last ? ', ' : '') + items.map((item) => (item.includes(',') ? quote(item) : writeText(item))).join(', '),
    };
  }
  const indent = ' '.repeat(list.start - startOfLine(text, list.start));
  const { end } = restOfLine(text, last?.end ?? list.end);
  return { start: end, end, text: items.map((item) => `\n${indent}- ${writeText(item)}`).join('') };
}
