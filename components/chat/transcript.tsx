import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useLive } from '@/components/data/live';
import { useRun } from '@/components/data/run';
import { useSelection } from '@/components/data/selection';
import { IconButton } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { TurnView } from './turn-view';

const TURN_HEIGHT = 220;
const NEAR_END = 48;

export function Transcript(): ReactNode {
  const { turns } = useRun();
  const running = useLive((live) => live.activity.running);
  const stepId = useSelection((selection) => selection.step);
  const chosen = stepId === undefined ? -1 : turns.findLastIndex(({ steps }) => steps.some(({ id }) => id === stepId));
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: turns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => TURN_HEIGHT,
    initialOffset: (chosen < 0 ? turns.length : chosen) * TURN_HEIGHT,
    anchorTo: 'end',
    followOnAppend: true,
    scrollEndThreshold: NEAR_END,
    overscan: 1,
    useFlushSync: false,
  });

  // With no step chosen, a new turn comes into view even if the person had scrolled up to ask again.
  const newest = chosen < 0 ? turns.length : undefined;
  useEffect(() => {
    if (newest !== undefined) list.scrollToEnd();
    else if (!list.range || chosen < list.range.startIndex || chosen > list.range.endIndex) {
      list.scrollToIndex(chosen, { align: 'start' });
    }
  }, [list, chosen, newest]);

  // A longer draft, a notice or an open file takes room from the chat, which must not push its end out of view.
  useEffect(() => {
    const box = scroller.current;
    if (!box) return;
    let height = box.clientHeight;
    const observer = new ResizeObserver(() => {
      const lost = height - box.clientHeight;
      height = box.clientHeight;
      if (lost > 0 && box.scrollHeight - box.scrollTop - height - lost <= NEAR_END) list.scrollToEnd();
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [list]);

  const overflows = list.getTotalSize() > (list.scrollRect?.height ?? 0);
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <ScrollBox ref={scroller} label="Messages" className="flex-1 overflow-x-hidden">
        <div className="relative mx-auto max-w-3xl" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const turn = turns[index];
            const isLast = index === turns.length - 1;
            return (
              <div
                key={index}
                ref={list.measureElement}
                data-index={index}
                style={{ top: start }}
                className="absolute inset-x-0"
              >
                {turn && (
                  <TurnView
                    turn={turn}
                    running={running && isLast}
                    selectedId={index === chosen ? stepId : undefined}
                  />
                )}
              </div>
            );
          })}
        </div>
      </ScrollBox>
      {overflows && !list.isAtEnd(TURN_HEIGHT) && (
        <IconButton
          icon={ArrowDown}
          label="Go to the latest message"
          onClick={() => list.scrollToEnd()}
          className="appear-late absolute right-5 bottom-3 border bg-page shadow-sm"
        />
      )}
    </div>
  );
}
