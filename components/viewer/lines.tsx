import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { ScrollBox } from '@/components/ui/scroll-box';
import { visible } from '@/lib/trace/visible';

const LONGEST_LINE = 5000;

/** Numbered lines, with the keys of any frontmatter coloured. `marked` counts from 1. */
export function Lines({ text, marked }: { text: string; marked: number }): ReactNode {
  const lines = useMemo(() => visible(text).replace(/\n$/, '').split('\n'), [text]);
  const frontmatterEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 22,
    overscan: 20,
    paddingStart: 6,
    paddingEnd: 6,
    useFlushSync: false,
  });
  useEffect(() => {
    if (marked) list.scrollToIndex(marked - 1, { align: 'center' });
  }, [list, marked]);

  return (
    <ScrollBox ref={scroller} label="Text of the file" className="flex-1 font-mono text-xs leading-5.5">
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const line = lines[index] ?? '';
          const key = (index < frontmatterEnd && /^\s*[\w-]+(?=:)/.exec(line)?.[0]) || '';
          return (
            <div
              key={index}
              ref={list.measureElement}
              data-index={index}
              style={{ top: start }}
              className={clsx('absolute inset-x-0 flex gap-3.5 pr-3.5', index + 1 === marked && 'bg-selected')}
            >
              <span className="min-w-8.5 shrink-0 select-none text-right text-muted">{index + 1}</span>
              <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">
                <span className="text-l2">{key}</span>
                {line.slice(key.length, LONGEST_LINE)}
                {line.length > LONGEST_LINE && '…'}
              </span>
            </div>
          );
        })}
      </div>
    </ScrollBox>
  );
}
