import { diffLines } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { visible } from '@/lib/trace/visible';
import { CODE_BOX, Code } from './code';

const TIMEOUT_MS = 200;

/** The new text, with the lines that it gained and lost marked. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const changes = useMemo(() => diffLines(before, after, { timeout: TIMEOUT_MS }), [before, after]);
  if (!changes) return <Code text={after} />;
  return (
    <pre className={CODE_BOX}>
      {changes.map(({ value, added, removed }, index) => {
        const key = `${index} ${value.length}`;
        if (!added && !removed) return visible(value);
        const Mark = added ? 'ins' : 'del';
        const look = added ? 'border-good bg-good/12 no-underline' : 'border-bad bg-bad/12';
        return (
          <Mark key={key} className={`-mx-3 block border-l-2 px-2.5 ${look}`}>
            {visible(value)}
          </Mark>
        );
      })}
    </pre>
  );
}
