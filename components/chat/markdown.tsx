import { lazy, memo, type ReactNode, Suspense, useDeferredValue } from 'react';
import { Boundary } from '@/components/ui/boundary';
import { visible } from '@/lib/trace/visible';
import { markdownPieces } from './markdown-pieces';

/** Parsing one block longer than this would hold up the page. */
const LONGEST_PARSED = 20_000;

const SafeMarkdown = lazy(async () => ({ default: (await import('./safe-markdown')).SafeMarkdown }));

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const pieces = markdownPieces(visible(useDeferredValue(text)));
  return (
    <div className="markdown">
      {pieces.map((piece, index) => (
        <Piece key={index} text={piece} />
      ))}
    </div>
  );
});

const Piece = memo(function Piece({ text }: { text: string }): ReactNode {
  const plain = <div className="whitespace-pre-wrap">{text}</div>;
  if (text.length > LONGEST_PARSED) return plain;
  return (
    <Boundary fallback={() => plain}>
      <Suspense fallback={plain}>
        <SafeMarkdown text={text} />
      </Suspense>
    </Boundary>
  );
});
