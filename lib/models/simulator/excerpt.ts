import { isCommon, stemsOf } from './words';

const BUDGET = 1500;
const MAX_SEARCHED = 500_000;

interface Excerpt {
  text: string;
  isWhole: boolean;
}

/** A short text whole; of a long one, the parts that share the rarest words with the prompt, in their order. */
export function excerptOf(wholeText: string, prompt: string): Excerpt {
  if (wholeText.length <= BUDGET) return { text: wholeText, isWhole: true };
  const text = wholeText.slice(0, MAX_SEARCHED).replace(/\r\n?/g, '\n');
  const asked = [...stemsOf(prompt.slice(0, 2000)), ...(prompt.match(/\d{2,}/g) ?? []).slice(0, 20)];
  const sections = best(sectionsOf(text), asked);
  const shown = sections.map((section) => (section.length > BUDGET ? shortened(section, asked) : section));
  return { text: shown.join('\n\n'), isWhole: false };
}

/** Split at headings, or at blank lines where there are none, but never inside a code block. */
function sectionsOf(text: string): string[] {
  const boundary = /^#{1,6} /m.test(text) ? /^#{1,6} / : /^\s*$/;
  const sections: string[][] = [[]];
  let isCode = false;
  for (const line of text.split('\n')) {
    if (/^\s*(?:```|~~~)/.test(line)) isCode = !isCode;
    if (!isCode && boundary.test(line)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  return sections.map((lines) => lines.join('\n').trim()).filter((section) => section && !/^#+ .*$/.test(section));
}

/** A long table or list keeps its head and its matching lines. Anything else keeps its start. */
function shortened(section: string, asked: string[]): string {
  const lines = section.split('\n');
  const rule = lines.findIndex((line) => /^\|?[ :|-]+\|[ :|-]*$/.test(line));
  const head = lines.slice(0, Math.max(1, rule < 8 ? rule + 1 : 1));
  const rows = /^\s*(?:```|~~~)/m.test(section) ? [] : best(lines.slice(head.length), asked);
  if (rows.length > 0) return [...head, ...rows].join('\n');
  const end = section.lastIndexOf('\n', BUDGET);
  return section.slice(0, end > 0 ? end : BUDGET);
}

function best(pieces: string[], asked: string[]): string[] {
  const stems = pieces.map((piece) => new Set([...stemsOf(piece), ...(piece.match(/\d{2,}/g) ?? [])]));
  const weights = asked.map((stem) => {
    const holders = stems.filter((set) => set.has(stem)).length;
    return holders ? Math.log((pieces.length + 1) / holders) * (isCommon(stem) ? 0.3 : 1) : 0;
  });
  const scored = pieces.map((piece, n) => {
    const title = /^#+ .*/.exec(piece)?.[0];
    const inTitle = title ? stemsOf(title) : undefined;
    const score = asked.reduce(
      (sum, stem, k) => sum + (stems[n]?.has(stem) ? (weights[k] ?? 0) * (inTitle?.has(stem) ? 2 : 1) : 0),
      0,
    );
    return { piece, n, score };
  });
  scored.sort((a, b) => b.score - a.score);
  const top = scored[0]?.score ?? 0;
  let room = BUDGET;
  const kept = scored.filter(({ piece, score }, rank) => {
    room -= piece.length + 1;
    return rank === 0 || (room >= 0 && score >= top * 0.6);
  });
  return kept.sort((a, b) => a.n - b.n).map(({ piece }) => piece);
}
