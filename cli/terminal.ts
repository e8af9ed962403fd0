import { stripVTControlCharacters, styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

export const COULD_NOT_RUN = 2;

/** A reader that leaves early, as `head` does, changes neither the work nor the exit status. Lost output does. */
export function guardOutput(): void {
  let lost: Error | undefined;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') lost = error;
  });
  process.once('exit', () => {
    if (!lost) return;
    printError(`Cannot write the output: ${lost.message}`);
    process.exitCode = COULD_NOT_RUN;
  });
}

/** Text from skills, scripts and models must not steer the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, plain(text)) : plain(text);
}

export function printError(message: string): void {
  console.error(`${paint('red', 'error:', process.stderr)} ${plain(message)}`);
}

export function printWarning(message: string): void {
  console.error(`${paint('yellow', 'warning:', process.stderr)} ${plain(message)}`);
}

export function note(text: string): void {
  console.error(paint('dim', text, process.stderr));
}

/** In a terminal, a line that the next call replaces. In a log, nothing. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
