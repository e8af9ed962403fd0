import { escapeRegExp } from '../../escape-regexp';
import { findMentions } from '../../skills/mentions';
import { baseName } from '../../skills/paths';
import { applySplices, type Splice } from '../../skills/positions';
import { languageOf } from '../../toolset/scripts/languages';

/** A word with a dot or a slash in it that is not the end of a longer path or address. */
const PATH_LIKE = /(?<=^|[^\w./\\~$}>:-]|(?<![\w./])\.\/)[\w-][\w./-]{0,400}/g;

/** A text in which paths at or below `from` start with `to`. `files` are the skill's, before the move. */
export function followMove(text: string, files: readonly string[], from: string, to: string): string {
  const moved = files.filter((file) => `${file}/`.startsWith(`${from}/`));
  const names = (path: string): boolean =>
    path.endsWith('/')
      ? path.startsWith(`${from}/`)
      : /[./]/.test(path) &&
        moved.some((file) => file === path || (!files.includes(path) && file.toLowerCase() === path.toLowerCase()));
  const words = Array.from(text.matchAll(PATH_LIKE), ({ 0: word, index }) => {
    const path = word.replace(/\.+$/, '');
    return { path, start: index, end: index + path.length };
  });
  const splices: Splice[] = [];
  const sure = findMentions(text, files).filter(({ doubtful }) => !doubtful);
  for (const { path, start, end } of [...sure, ...words].sort((a, b) => a.start - b.start)) {
    if (start < (splices.at(-1)?.end ?? 0) || !names(path)) continue;
    const next = to + path.slice(from.length);
    splices.push({ start, end, text: text[start - 1] === '(' ? next.replaceAll(' ', '%20') : next });
  }
  return applySplices(text, splices);
}

/** The first line that names one of `paths` by its last part, or imports it, other than within the path `apartFrom`. */
export function lineNaming(text: string, paths: readonly string[], apartFrom?: string): number | undefined {
  const patterns = paths.map((path) => {
    const name = escapeRegExp(baseName(path));
    const stem = name.replace(/(?<=.)\\\.\w+$/, '');
    // A name without a dot may be an ordinary word.
    const named = stem === name ? `(?<=["'/])${name}(?![\\w-])|(?<![\\w-])${name}/` : `(?<![\\w.-])${name}(?![\\w-])`;
    const imported = `^\\s*(?:from|import)\\b.*(?<![\\w-])${stem}(?![\\w-])|["']\\.{1,2}/(?:[\\w.-]+/)*${stem}(?:\\.[cm]?js)?["']`;
    return new RegExp(stem === name || languageOf(path) ? `${named}|${imported}` : named);
  });
  const rest = apartFrom && !paths.some((path) => path.includes(apartFrom)) ? text.replaceAll(apartFrom, '') : text;
  const index = rest.split('\n').findIndex((line) => patterns.some((pattern) => pattern.test(line)));
  return index < 0 ? undefined : index + 1;
}
