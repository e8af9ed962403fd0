import { memo, type ReactNode, useDeferredValue } from 'react';
import { create } from 'zustand';
import { Boundary } from '@/components/ui/boundary';
import { visible } from '@/lib/trace/visible';
import { markdownPieces } from './markdown-pieces';

/** Parsing one block longer than this would hold up the page. */
const LONGEST_PARSED = 20_000;

/** A longer reply is first drawn as plain text, and parsed in the background. */
const LONGEST_PARSED_AT_ONCE = 4000;

type Parser = Partial<Pick<typeof import('./safe-markdown'), 'SafeMarkdown'>>;

const useParser = create<Parser>(() => ({}));

/** The parser is large, so it comes after the first paint. Until then, or if it cannot come, replies are plain text. */
export function loadMarkdown(): void {
  import('./safe-markdown').then(({ SafeMarkdown, warmUp }) => {
    useParser.setState({ SafeMarkdown });
    setTimeout(warmUp);
  }, console.error);
}

export const Markdown = memo(function Markdown({ text, streams }: { text: string; streams?: boolean }): ReactNode {
  const parser = useDeferredValue(useParser(), text.length > LONGEST_PARSED_AT_ONCE ? {} : undefined);
  // Much of a stream may have come before its chat is open, and that is parsed in the background too.
  const pieces = markdownPieces(visible(useDeferredValue(text, streams ? '' : undefined)));
  return (
    <div className="markdown">
      {pieces.map((piece, index) => (
        <Piece key={index} text={piece} {...parser} />
      ))}
    </div>
  );
});

const Piece = memo(function Piece({ text, SafeMarkdown }: Parser & { text: string }): ReactNode {
  const plain = <div className="whitespace-pre-wrap">{text}</div>;
  if (!SafeMarkdown || text.length > LONGEST_PARSED) return plain;
  return (
    <Boundary fallback={() => plain}>
      <SafeMarkdown text={text} />
    </Boundary>
  );
});
