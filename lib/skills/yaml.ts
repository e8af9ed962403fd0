import type { Range } from './diagnostic';
import { rangeFinder } from './positions';
import { decodeText } from './text';
import { spanAt, toJson } from './yaml/node';
import { parseYaml } from './yaml/parse';

export interface YamlFile {
  /** Fit for JSON; null for an empty file, and undefined if there are errors. */
  value: unknown;
  /** Each message is a whole sentence. */
  errors: (Range & { message: string })[];
  /** Where the key or item at a path is written; if it is not there, the nearest one above it. */
  rangeAt(path: readonly PropertyKey[]): Range;
}

/** What text copied from a page brings along. The parser fails on it, but for a reason that helps nobody. */
const PASTING_MISTAKES = [
  { pattern: /(?<=^[ -]*[\w-]+:)\u00A0/m, message: 'A no-break space follows this colon. Type an ordinary space.' },
  { pattern: /^```/m, message: 'This line is a Markdown code fence. Remove it, and keep only the YAML.' },
];

/** Reads a YAML file as PyYAML would, however it was saved. It never throws. */
export function readYaml(content: Uint8Array | string): YamlFile {
  const { text, valid } = decodeText(typeof content === 'string' ? new TextEncoder().encode(content) : content);
  const rangeOf = rangeFinder(text);
  const { root, problems } = parseYaml(text);
  const errors = problems.map((problem) => ({
    ...rangeOf(problem),
    message: `This is not valid YAML: ${problem.message}.`,
  }));
  for (const { pattern, message } of errors.length > 0 ? PASTING_MISTAKES : []) {
    const start = text.search(pattern);
    if (start >= 0) errors.splice(0, errors.length, { ...rangeOf({ start, end: start + 1 }), message });
  }
  if (!valid) {
    const start = text.indexOf('\uFFFD');
    const message = 'The file is not UTF-8, so the character here cannot be read. Save it as UTF-8.';
    errors.unshift({ ...rangeOf({ start, end: start + 1 }), message });
  }
  return {
    value: errors.length > 0 ? undefined : root ? toJson(root) : null,
    errors,
    rangeAt: (path) => rangeOf(spanAt(root, path)),
  };
}
