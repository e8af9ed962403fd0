import { findMentions } from '../../skills/mentions';
import { applySplices, type Splice } from '../../skills/positions';

/** A word with a dot or a slash in it that is not the end of a longer path or address. */
const PATH_LIKE = /(?<=^|[^\w./\\~$}>:-]|(?<![\w./])\.\/)[\w-][\w./-]{0,400}/g;

/** A SKILL.md in which paths at or below `from` start with `to`. `files` are the skill's, before the move. */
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
