// Ways to put other people's text into an answer so that it cannot leave its place.

const MAX_BLOCK = 4000;
const LINE_BREAK = /\r\n?|\n/g;

function longestRunOfBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

function oneLine(text: string, length: number): string {
  return clipped(text.replace(/\s+/g, ' ').trim(), length);
}

export function code(text: string): string {
  const line = oneLine(text, 200) || ' ';
  const ticks = '`'.repeat(longestRunOfBackticks(line) + 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}

export function plain(text: string, length = 300): string {
  return oneLine(text, length).replace(/[\\`*[\]<>|~&#]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

export function codeBlock(text: string, language = 'text'): string {
  const shown = clipped(text.replace(/^[\r\n]+/, '').trimEnd(), MAX_BLOCK);
  const fence = '`'.repeat(Math.max(3, longestRunOfBackticks(shown) + 1));
  return `${fence}${language}\n${shown}\n${fence}`;
}

/** Markdown inside a block quote. Its headings become bold lines, so that they do not outrank the answer. */
export function blockQuote(markdown: string): string {
  let isCode = false;
  const lines = clipped(markdown.trim(), MAX_BLOCK)
    .split(LINE_BREAK)
    .map((line) => {
      if (/^\s*(?:```|~~~)/.test(line)) isCode = !isCode;
      // A link or footnote definition would act on the whole answer.
      return isCode
        ? line
        : line
            .replace(/^#{1,6} +(.*\S)\s*$/, (_, title) => `**${title.replaceAll('**', '')}**\n>`)
            .replace(/\[(?=[^[\]]*\]:)/g, '\\[');
    });
  return lines
    .map((line) => `> ${line}`.trimEnd())
    .join('\n')
    .replace(/\n>\n>(?=\n)/g, '\n>');
}

export function listed(items: string[]): string {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');
}
