import clsx from 'clsx';
import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from '@/components/ui/button';
import { diffRows, type Line, type Pair } from '@/lib/trace/diff-rows';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

const ROWS_AT_FIRST = 200;
const MOST_EDITED_WORDS = 40;

interface SideBySideProps {
  before: string;
  after: string;
  /** The headings of the two sides. */
  labels?: [ReactNode, ReactNode];
}

/** Two texts with their differing lines marked. In a narrow pane, one side's line stands above the other's. */
export function SideBySide({ before, after, labels }: SideBySideProps): ReactNode {
  const rows = useMemo(() => diffRows(before, after), [before, after]);
  const [limit, setLimit] = useState(ROWS_AT_FIRST);
  return (
    <div className="grid grid-cols-1 font-mono text-xs @md:grid-cols-2">
      {labels?.map((label, side) => (
        <div
          key={side ? 'right' : 'left'}
          className={clsx(
            'px-3.5 py-1.5 font-sans font-semibold text-2xs text-muted',
            side ? '@max-md:pt-0 @md:border-l' : '@max-md:pb-0',
          )}
        >
          <span className="@md:hidden">{side ? '+' : '−'} </span>
          {label}
        </div>
      ))}
      {rows.slice(0, limit).map((row, index) => {
        const key = `row ${index}`;
        if (typeof row !== 'number') return <Row key={key} {...row} />;
        return (
          <div key={key} className="col-span-full bg-panel px-3.5 font-sans text-2xs text-muted leading-5">
            {count(row, 'equal line')}
          </div>
        );
      })}
      {rows.length > limit && (
        <Button look="link" className="col-span-full" onClick={() => setLimit(limit + ROWS_AT_FIRST * 5)}>
          Show more of the other {count(rows.length - limit, 'line')}
        </Button>
      )}
    </div>
  );
}

function Row({ left, right, matched }: Pair<Line>): ReactNode {
  const words = useMemo(
    () =>
      left && right && !matched
        ? diffWordsWithSpace(left.text, right.text, { maxEditLength: MOST_EDITED_WORDS })
        : undefined,
    [left, right, matched],
  );
  return [left, right].map((line, side) => {
    const Mark = side ? 'ins' : 'del';
    const [tint, strong] = side ? ['bg-good/12', 'bg-good/25'] : ['bg-bad/12', 'bg-bad/25'];
    const marked = words?.map(({ value, added, removed }, index) => {
      const key = `word ${index}`;
      if (!added && !removed) return visible(value);
      return (
        added === (side === 1) && (
          <Mark key={key} className={`rounded-xs no-underline ${strong}`}>
            {visible(value)}
          </Mark>
        )
      );
    });
    const text = visible(line?.text ?? '');
    return (
      <div
        key={Mark}
        className={clsx(
          'flex gap-2 pr-2 leading-5',
          side && '@md:border-l',
          line && !matched && tint,
          (!line || (matched && !side)) && '@max-md:hidden',
        )}
      >
        <span className="w-8 shrink-0 select-none text-right text-muted">
          {line && !matched && <span className="@md:sr-only">{side ? '+' : '−'}</span>}
          {line?.number}
        </span>
        <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">{marked ?? text}</span>
      </div>
    );
  });
}
