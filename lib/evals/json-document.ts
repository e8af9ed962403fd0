import { applyEdits, findNodeAtLocation, modify, parseTree } from 'jsonc-parser/lib/esm/main.js';
import { decodeText } from '../skills/text';
import { FileFault, parseJsonFile } from '../trace/json-file';
import { UserError } from '../user-error';

const MAX_MIB = 16;

export interface JsonEdit {
  path: (string | number)[];
  /** Undefined removes what is there. An index of -1 appends. */
  value: unknown;
}

/** Hands the file's JSON to `read`, and puts the file's name in front of any fault. */
export function readJson<Value>(file: string, bytes: Uint8Array, read: (value: unknown) => Value): Value {
  try {
    if (bytes.length > MAX_MIB * 2 ** 20) throw new FileFault(`is larger than the limit of ${MAX_MIB} MiB.`);
    const { text, valid } = decodeText(bytes);
    if (!valid) throw new FileFault('is not UTF-8 text. Save it as UTF-8.');
    return read(parseJsonFile(text));
  } catch (error) {
    throw error instanceof FileFault ? new UserError('invalid', `${file} ${error.message}`) : error;
  }
}

/** The new text, with LF line ends. Only what the edits name changes: other keys and the indentation stay. */
export function editJson(bytes: Uint8Array, edits: readonly JsonEdit[]): string {
  const { text } = decodeText(bytes);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  return edits.reduce(
    (now, edit) =>
      withoutLastItem(now, edit) ?? applyEdits(now, modify(now, [...edit.path], edit.value, { formattingOptions })),
    text,
  );
}

/** jsonc-parser breaks the JSON when it removes the last item of a list whose bracket follows at once. */
function withoutLastItem(text: string, { path, value }: JsonEdit): string | undefined {
  const root = value === undefined ? parseTree(text) : undefined;
  const list = root && findNodeAtLocation(root, path.slice(0, -1));
  const [previous, last] = list?.children?.slice(-2) ?? [];
  if (!previous || !last || path.at(-1) !== (list?.children?.length ?? 0) - 1) return undefined;
  return text.slice(0, previous.offset + previous.length) + text.slice(last.offset + last.length);
}

export function changedElsewhere(file: string): UserError {
  return new UserError(
    'conflict',
    `${file} was changed elsewhere, so this edit was not saved. Look again, and repeat it.`,
  );
}
