// Files that the person names on the command line, which may lie anywhere or be a device such as /dev/stdout.
import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UserError } from '@/lib/user-error';

/** What a command writes, and how to know an earlier file of that kind. */
const MARKS = { trace: /"events"\s*:/, 'JUnit report': /<testsuite/, package: /^PK/ };

type OutputKind = keyof typeof MARKS;

export function readNamedFile(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      'not_found',
      code === 'ENOENT' ? `There is no file ${file}.` : `${file} cannot be read (${code}).`,
    );
  }
}

/** For before the work is done. A flag that lacks its value takes the next path, so no other kind of file is replaced. */
export function checkOutputFile(file: string, kind: OutputKind): void {
  const stats = existsSync(file) ? statSync(file) : undefined;
  if (stats?.isDirectory() || /[\\/]$/.test(file))
    throw new UserError('invalid', `${file} is a folder. Give a file for the ${kind}.`);
  if (!stats) checkOutputFolder(dirname(file));
  else if (stats.isFile() && stats.size > 0 && !MARKS[kind].test(readFileSync(file, 'latin1')))
    throw new UserError(
      'conflict',
      `${file} is not a ${kind}, so it is not replaced. Give another name, or delete it.`,
    );
}

/** Refuses a folder that could not be made or written to. */
export function checkOutputFolder(folder: string): void {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    throw new UserError('invalid', `${nearest} is a file, where a folder is needed.`);
  accessSync(nearest, constants.W_OK);
}

export function writeNamedFile(file: string, text: string, kind: OutputKind): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new UserError('unavailable', `Cannot write the ${kind}: ${messageOf(error)}`);
  }
}
