const PIECE_LENGTH = 1500;
const FENCE = /^\s*(`{3,}|~{3,})(.*)/;
/** After a blank line, such a line cannot belong to the block before it. */
const NEW_BLOCK = /^(?![\s>]|[-*+]\s|\d+[.)]\s)./;

/**
 * Cuts long Markdown between blocks, so that a streaming reply parses only its last piece again.
 * The pieces join up to the text.
 */
export function markdownPieces(text: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let openFence: string | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    if (!openFence && piece.length >= PIECE_LENGTH && piece.endsWith('\n\n') && NEW_BLOCK.test(line)) {
      pieces.push(piece);
      piece = '';
    }
    piece += line;
    const [, fence, rest] = FENCE.exec(line) ?? [];
    if (fence && !openFence && !rest?.includes('`')) openFence = fence;
    else if (openFence && fence?.startsWith(openFence) && !rest?.trim()) openFence = undefined;
  }
  return [...pieces, piece];
}
