import type { Span } from './positions';

/** A place where Markdown names a file of the skill. The span covers the path as written. */
export interface Mention extends Span {
  /** Relative to the skill's folder. It need not exist. */
  path: string;
  /** `folder`: a folder, or the fixed start of a pattern such as `references/<topic>.md`. */
  kind: 'file' | 'folder';
  /** It may be prose, as "scripts/tools" is, or a path in another project. */
  doubtful: boolean;
}

// Letters are given as ranges, which leave out wide punctuation: \p{L} makes this search several times slower.
const PATH_CHARACTER = '\\w.@+/\\u00c0-\\u1fff\\u3040-\\ud7ff\\-';
const RESOURCE_PATH = new RegExp(`(?:references|assets|scripts)[/\\\\][${PATH_CHARACTER}%\\\\]{0,400}`, 'g');
const ODD_CHARACTER = new RegExp(`[^${PATH_CHARACTER}]`);
const LINK_TARGET = /\]\(<?(?:\.\/)?([^\s()<>#?]{1,400})/g;
const CODE = /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|`[^`\n]+`/gm;
/** How other hosts write "this skill's folder". */
const OWN_FOLDER = /(?:^|[^\w./-]\.|^\.|(?:skill|base)[\w-]{0,12}[}>]?["']?)\/$/i;

/** Finds paths under the three resource folders, and the targets of relative links. `files` are the skill's. */
export function findMentions(text: string, files: readonly string[] = []): Mention[] {
  // A path with a space or a bracket in it can only be told from prose by knowing it.
  const oddFiles = new Set(files.filter((file) => ODD_CHARACTER.test(file)));
  const oddLengths = [...new Set(Array.from(oddFiles, (file) => file.length))].sort((a, b) => b - a);
  const mentions = new Map<number, Mention>();
  for (const { 0: match, index: start } of text.matchAll(RESOURCE_PATH)) {
    const before = text.slice(Math.max(start - 30, 0), start);
    if (/[\w.-]$/.test(before)) continue;
    const odd = oddLengths.map((length) => text.slice(start, start + length)).find((path) => oddFiles.has(path));
    const written = odd ?? trimProse(match);
    const isPattern = !odd && /[*<{[$…]/.test(text.charAt(start + match.length)) && !/\.\w+$/.test(written);
    const path = odd ?? normalise(written);
    const isFolder = isPattern || path.endsWith('/');
    const isElsewhere = /[/\\]$/.test(before) && !OWN_FOLDER.test(before);
    const isProse = !/\.\w+$/.test(path) && !/[`(]$/.test(before);
    const end = start + written.length;
    mentions.set(start, { path, start, end, kind: isFolder ? 'folder' : 'file', doubtful: isElsewhere || isProse });
  }

  const links = Array.from(text.matchAll(LINK_TARGET)).filter(({ 1: target = '' }) =>
    /^(?![a-z][\w+.-]*:|[/~]|\.\.)[^{$*]+\.[a-z]\w{0,7}$/i.test(target),
  );
  let prose: string | undefined;
  for (const { 0: match, 1: target = '', index } of links) {
    const end = index + match.length;
    const start = end - target.length;
    if (mentions.has(start)) continue;
    prose ??= text.replace(CODE, (code) => ' '.repeat(code.length));
    // A link inside code is an example, and one to "example.com" is an address with no scheme.
    const doubtful = prose[index] === ' ' || /^[^/]*\.(?:com|org|net|io|dev|ai)(?:\/|$)/.test(target);
    mentions.set(start, { path: normalise(target), start, end, kind: 'file', doubtful });
  }
  return [...mentions.values()].sort((a, b) => a.start - b.start);
}

/** Drops the end of a sentence, and text that follows with no space, as Chinese does. */
function trimProse(match: string): string {
  return match.replace(/(\.\w{1,8})[\u00c0-\uffff][^/.]*$/, '$1').replace(/(\.\w*[^\W_])[_-]+$|[.\\]+$/, '$1');
}

function normalise(written: string): string {
  const path = written.replaceAll('\\_', '_').replaceAll('\\', '/');
  if (!path.includes('%')) return path;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
