import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TESTS_FOLDER, withLineEndsOf } from '../evals/goldens/test-file';
import { freeName, testNameOf } from '../trace/golden';
import { UserError } from '../user-error';
import type { Transaction } from '../workspace/edit/transaction';

// Changes to the files in tests/. They go through a transaction, so what they overwrite or delete can be restored.

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}\p{M} ._-]{0,79}$/u;

const pathOf = (file: string): string => `${TESTS_FOLDER}/${file}`;

export function freeTestFile(root: string, title: string): string {
  // A title that happens to end like this must not excuse the test from passing.
  const name = testNameOf(title).replace(/_xfail$/, '');
  return `${freeName(name, (each) => existsSync(join(root, pathOf(`${each}.json`))))}.json`;
}

export function writeTest(transaction: Transaction, file: string, text: string): void {
  if (lstatSync(join(transaction.root, TESTS_FOLDER), { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError('invalid', `${TESTS_FOLDER} in this workspace is a file or a link, and must be a folder.`);
  const place = join(transaction.root, pathOf(file));
  const old = lstatSync(place, { throwIfNoEntry: false })?.isFile() && readFileSync(place);
  if (!old) transaction.create(pathOf(file), text);
  else {
    const bytes = Buffer.from(withLineEndsOf(old, text));
    if (!old.equals(bytes)) transaction.overwrite(pathOf(file), bytes);
  }
}

/** Returns the file's new name. */
export function renameTest(transaction: Transaction, file: string, name: string): string {
  const stem = name.replace(/\.json$/i, '');
  if (!NAME.test(stem)) {
    throw new UserError(
      'invalid',
      'A name has up to 80 letters, digits, spaces, dots, hyphens or underscores, and starts with a letter or a digit.',
    );
  }
  const renamed = `${stem}.json`;
  if (renamed !== file) transaction.move(pathOf(file), pathOf(renamed));
  return renamed;
}

export function deleteTest(transaction: Transaction, file: string): void {
  transaction.remove(pathOf(file));
}
