import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isClutter } from '../../skills/paths';
import { byCodePoint, decodeText } from '../../skills/text';
import { FileFault } from '../../trace/json-file';
import { NotATrace, readTrace } from '../../trace/read-trace';
import { MAX_TRACE_MIB, type Recording } from '../../trace/recording';
import { messageOf, UserError } from '../../user-error';
import { writeWhole } from '../../write-whole';

export const TESTS_FOLDER = 'tests';

interface TestFile {
  text: string;
  recordings: Recording[];
  /** A sentence that starts with the file's name. */
  problem?: string;
  /** It is valid JSON of another kind. */
  isOther?: boolean;
}

export function readTraceBytes(bytes: Uint8Array, name: string): TestFile {
  const { text } = decodeText(bytes);
  try {
    return { text, recordings: readTrace(text) };
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    return { text, recordings: [], problem: `${name} ${error.message}`, isOther: error instanceof NotATrace };
  }
}

export function readTestFile(path: string, name: string): TestFile {
  let bytes: Uint8Array;
  try {
    if (statSync(path).size > MAX_TRACE_MIB * 1024 * 1024) throw new Error(`it is larger than ${MAX_TRACE_MIB} MiB.`);
    bytes = readFileSync(path);
  } catch (error) {
    return { text: '', recordings: [], problem: `${name} cannot be read: ${messageOf(error)}` };
  }
  return readTraceBytes(bytes, name);
}

/** The JSON files in a folder. Links are passed over, since they could lead out of the workspace. */
export function jsonFilesIn(folder: string): string[] {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.json$/i.test(entry.name) && !isClutter(entry.name))
    .map(({ name }) => name)
    .sort(byCodePoint);
}

export function testsOf(root: string): string[] {
  return jsonFilesIn(join(root, TESTS_FOLDER));
}

/** Writes it whole or not at all, with the line ends and the mode that the file had. */
export function writeTestFile(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) writeWhole(path, withLineEndsOf(readFileSync(path), text), { mode: stats.mode });
    else writeWhole(path, text);
  } catch (error) {
    throw new UserError('unavailable', `Cannot write ${path}: ${messageOf(error)}`);
  }
}

export function withLineEndsOf(old: Buffer, text: string): string {
  return old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
