const MARK = 'skillyard: recorded';
const MARKED = new RegExp(`^\\W*${MARK}\\b`);

/** The text of a file that a trace shows to exist, without showing what is in it. */
export function markedAsRecorded(path: string, advice: string): string {
  const lines = [
    MARK,
    'The trace does not show this file. Replays use its recorded results, and are partial,',
    `until you replace all of this. ${advice}`.trim(),
  ];
  const comment = lines.map((line) => `# ${line}\n`).join('');
  const refusal = 'This script has not been written yet.';
  if (/\.py$/i.test(path)) return `${comment}raise SystemExit("${refusal}")\n`;
  return /\.(sh|bash)$/i.test(path) ? `${comment}echo "${refusal}" >&2\nexit 1\n` : `${lines.join('\n')}\n`;
}

export function isMarkedAsRecorded(content: string | Uint8Array | undefined): boolean {
  const start = content?.slice(0, 80) ?? '';
  return MARKED.test(typeof start === 'string' ? start : new TextDecoder().decode(start));
}
