import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useEffectEvent, useId, useRef } from 'react';

export interface TreeRow {
  key: string;
  /** The key of the row that it folds into. */
  parent?: string;
  /** Set on a row that folds. */
  expanded?: boolean;
}

interface TreeProps<Row extends TreeRow> {
  label: string;
  rows: Row[];
  rowHeight: number;
  /** The row that the keyboard is on. The tree scrolls to it when it changes. */
  cursor: string | undefined;
  /** The highlighted row. */
  selected: string | undefined;
  onCursor: (row: Row) => void;
  /** A click, or Enter. */
  onOpen?: (row: Row) => void;
  onFold?: (row: Row, expanded: boolean) => void;
  /** What other keys do on the cursor's row, by `KeyboardEvent.key`. */
  keys?: Record<string, (row: Row) => void>;
  /** Keeps the last row in view as it grows, unless the person has scrolled away. */
  followsEnd?: boolean;
  children: (row: Row) => ReactNode;
}

const PAGE_ROWS = 10;

/** A list of any length, flat or two levels deep, that is one stop for Tab and draws only the rows in view. */
export function Tree<Row extends TreeRow>(props: TreeProps<Row>): ReactNode {
  const { label, rows, rowHeight, cursor, selected, onCursor, onOpen, onFold, keys, followsEnd, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    initialOffset: followsEnd ? rows.length * rowHeight : 0,
    anchorTo: followsEnd ? 'end' : 'start',
    scrollEndThreshold: rowHeight,
    overscan: 6,
    paddingEnd: 6,
    scrollPaddingEnd: 6,
    useFlushSync: false,
  });
  const at = rows.findIndex(({ key }) => key === cursor);
  const found = at >= 0;

  const showCursor = useEffectEvent(() => {
    const isNear = list.getVirtualItems().some(({ index }) => index === at);
    list.scrollToIndex(at, { align: isNear ? 'auto' : 'center' });
  });
  // Only a move of the cursor scrolls; rows that come and go above it do not.
  useEffect(() => {
    if (cursor !== undefined && found) showCursor();
  }, [cursor, found]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = rows[at];
    const moveTo = (index: number): void => {
      const target = rows[Math.max(0, Math.min(rows.length - 1, index))];
      if (target) onCursor(target);
    };
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(at + 1),
      ArrowUp: () => moveTo(at - 1),
      PageDown: () => moveTo(at + PAGE_ROWS),
      PageUp: () => moveTo(at - PAGE_ROWS),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      Enter: () => row && onOpen?.(row),
      ArrowRight: () => (row?.expanded === false ? onFold?.(row, true) : row?.expanded && moveTo(at + 1)),
      ArrowLeft: () =>
        row?.expanded ? onFold?.(row, false) : row?.parent && moveTo(rows.findIndex(({ key }) => key === row.parent)),
    };
    const own = keys?.[event.key];
    const action = own && row ? () => own(row) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      role="tree"
      aria-label={label}
      aria-activedescendant={items.some(({ index }) => index === at) ? `${id}-${at}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className={clsx('group/tree min-h-0 flex-1 overflow-y-auto overflow-x-hidden', found && 'outline-none')}
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, key, start }) => {
          const row = rows[index];
          if (!row) return null;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus and names its active row
            // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              id={`${id}-${index}`}
              role="treeitem"
              aria-level={row.parent ? 2 : 1}
              aria-expanded={row.expanded}
              aria-selected={row.key === selected}
              onClick={(event) => {
                if (event.target instanceof Element && event.target.closest('button, a, input')) return;
                onCursor(row);
                onOpen?.(row);
              }}
              style={{ top: start }}
              className={clsx(
                'group/row absolute inset-x-0 cursor-pointer -outline-offset-2 outline-accent',
                row.key === selected ? 'bg-selected shadow-[inset_2px_0_var(--color-accent)]' : 'hover:bg-hover',
                index === at && 'group-focus-visible/tree:outline-2',
              )}
            >
              {children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
