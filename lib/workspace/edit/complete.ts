// These go by indentation alone, since YAML that is being typed seldom parses.
import { CONFIG_KEYS, FRONTMATTER_KEYS, type Key } from './keys';

export type FileKind = 'skill' | 'config';

type Names = Record<NonNullable<Key['offers']> | 'files', readonly string[]>;

interface Completions {
  /** Where the text that they replace starts in the line, from 0. */
  start: number;
  /** Only keys have `help`. */
  items: { label: string; text: string; help?: string }[];
}

const KEY_LINE = /^( *(?:- +)?)([\w-]+):(?= |$)/;

function isInYaml(kind: FileKind, lines: readonly string[], row: number): boolean {
  if (kind === 'config') return true;
  const fences = lines.slice(0, row).filter((line) => line.trimEnd() === '---');
  return lines[0]?.trimEnd() === '---' && fences.length === 1;
}

/** The key whose value holds what starts at `indent` on a row. Undefined if it is not a known one. */
function parentOf(kind: FileKind, lines: readonly string[], row: number, indent: number): Partial<Key> | undefined {
  for (let above = row - 1; above >= 0 && indent > 0; above--) {
    const [, lead, name] = KEY_LINE.exec(lines[above] ?? '') ?? [];
    if (lead !== undefined && lead.length < indent)
      return parentOf(kind, lines, above, lead.length)?.keys?.find(({ key }) => key === name);
  }
  return { keys: kind === 'config' ? CONFIG_KEYS : FRONTMATTER_KEYS };
}

/** The known key that is written on a row, and where it starts. */
export function keyAt(kind: FileKind, lines: readonly string[], row: number): { key: Key; start: number } | undefined {
  const [, lead, name] = KEY_LINE.exec(lines[row] ?? '') ?? [];
  if (lead === undefined || !isInYaml(kind, lines, row)) return undefined;
  const key = parentOf(kind, lines, row, lead.length)?.keys?.find((each) => each.key === name);
  return key && { key, start: lead.length };
}

export function completionsAt(
  kind: FileKind,
  lines: readonly string[],
  row: number,
  column: number,
  names: Names,
): Completions {
  const typed = lines[row]?.slice(0, column) ?? '';
  const word = /[\w./-]*$/.exec(typed.slice(-200))?.[0] ?? '';
  const start = column - word.length;
  const values = (texts: readonly string[]): Completions['items'] => texts.map((text) => ({ label: text, text }));
  const valuesOf = (key: Partial<Key> | undefined): Completions['items'] =>
    values([
      ...(key?.kind === 'boolean' ? ['true', 'false'] : (key?.choices ?? [])),
      ...(key?.offers ? names[key.offers] : []),
    ]);

  if (!isInYaml(kind, lines, row)) {
    const folder = word.slice(0, word.indexOf('/') + 1);
    return { start, items: folder ? values(names.files.filter((file) => file.startsWith(folder))) : [] };
  }
  const [written, lead = ''] = KEY_LINE.exec(typed) ?? [];
  if (written) {
    const parent = parentOf(kind, lines, row, lead.length);
    const key = parent?.kind === 'mapping' ? parent : keyAt(kind, lines, row)?.key;
    const fits = key?.kind === 'names' ? /[[,] *$/ : /^ +$/;
    return { start, items: fits.test(typed.slice(written.length, start)) ? valuesOf(key) : [] };
  }
  if (!/^ *(?:- +)?$/.test(typed.slice(0, start)) || word.startsWith('-')) return { start, items: [] };
  const parent = parentOf(kind, lines, row, start);
  const isItem = typed.slice(0, start).includes('-');
  const taken = keysBeside(lines, row, start, isItem);
  const keys = (parent?.keys ?? [])
    .filter(({ key }) => !taken.has(key))
    .map(({ key, kind, help }) => ({ label: key, help, text: key + openingOf(kind) }));
  return { start, items: [...(isItem ? valuesOf(parent) : []), ...keys] };
}

/** What follows a key. The editor adds the indentation of the present line. */
function openingOf(kind: Key['kind']): string {
  if (kind === 'names' || kind === 'items' || kind === 'skills') return ':\n  - ';
  return kind === 'group' || kind === 'switched' || kind === 'mapping' ? ':\n  ' : ': ';
}

/** The other keys of the mapping that a row belongs to. */
function keysBeside(lines: readonly string[], row: number, indent: number, startsItem: boolean): Set<string> {
  const found = new Set<string>();
  for (const step of startsItem ? [1] : [1, -1]) {
    for (let at = row + step; at >= 0 && at < lines.length && lines[at]?.trimEnd() !== '---'; at += step) {
      const [, lead, name] = KEY_LINE.exec(lines[at] ?? '') ?? [];
      if (lead === undefined || name === undefined || lead.length > indent) continue;
      const isItem = lead.includes('-');
      if (lead.length < indent || (isItem && step > 0)) break;
      found.add(name);
      if (isItem) break;
    }
  }
  return found;
}
