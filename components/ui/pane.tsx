import clsx from 'clsx';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

const HEADER = 'flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3.5';

interface PaneProps {
  /** Names the pane for assistive technology. */
  label: string;
  title?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Pane({ label, title = label, actions, children }: PaneProps): ReactNode {
  return (
    <section aria-label={label} className="@container flex h-full min-h-0 flex-col">
      <div className={HEADER}>
        <h2 className="mr-auto min-w-0 truncate font-medium">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

export interface Tab {
  id: string;
  label: string;
  count?: number;
  content: ReactNode;
}

interface TabPaneProps {
  label: string;
  tabs: Tab[];
  /** The first tab stands in for one that is not there. */
  current: string | undefined;
  onChange: (id: string) => void;
  /** Whether the content is a document that scrolls, and not a column that fills the pane. */
  scrolls?: boolean;
  className?: string;
}

export function TabPane({ label, tabs, current, onChange, scrolls, className }: TabPaneProps): ReactNode {
  const shown = tabs.find(({ id }) => id === current) ?? tabs[0];
  return (
    <Tabs.Root asChild value={shown?.id} onValueChange={onChange}>
      <section aria-label={label} className={clsx('@container flex h-full min-h-0 flex-col', className)}>
        <Tabs.List
          aria-label={label}
          className="flex shrink-0 flex-wrap px-1.5 shadow-[inset_0_-1px_var(--color-line)]"
        >
          {tabs.map(({ id, label, count }) => (
            <Tabs.Trigger
              key={id}
              value={id}
              className="relative h-9 whitespace-nowrap rounded-md px-2 font-medium text-muted after:absolute after:inset-x-2 after:bottom-0 after:h-0.5 hover:text-ink aria-selected:text-ink aria-selected:after:bg-accent"
            >
              {label} {count !== undefined && <span className="font-normal text-2xs text-muted">{count}</span>}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tabs.map(({ id, content }) => (
          <Tabs.Content
            key={id}
            value={id}
            tabIndex={scrolls ? 0 : -1}
            className={clsx('relative flex min-h-0 flex-1 flex-col', scrolls && 'overflow-y-auto p-3.5')}
          >
            {content}
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
