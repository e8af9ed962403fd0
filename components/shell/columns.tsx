import clsx from 'clsx';
import { ChartBar, ListChecks, ListTree, type LucideIcon, MessageSquare, PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { useShowsEvals } from '@/components/evals/evals-tab';
import { useShowsReplay } from '@/components/tests/use-tests';
import { Button } from '@/components/ui/button';
import { useColumnCount } from '@/components/ui/screen-size';
import { useSidebarLabel } from './sidebar';

const COLUMNS = ['skills', 'chat', 'timeline'] as const;

type Column = (typeof COLUMNS)[number];

/** The column that the person worked in last. */
let inUse: Column | undefined;

// It stays when the window narrows, and with it the focus, its dialogs and whatever was typed.
useColumnCount.subscribe((count, before) => {
  if (count < before && inUse && (count === 1 || inUse !== 'chat')) select({ pane: inUse });
});

/** React's events also rise from the dialogs that a column has opened. */
export function ColumnBox({ id, children }: { id: Column; children: ReactNode }): ReactNode {
  const note = (): void => {
    inUse = id;
  };
  useEffect(
    () => () => {
      if (inUse === id) inUse = undefined;
    },
    [id],
  );
  return (
    <div className="h-full" onFocusCapture={note}>
      {children}
    </div>
  );
}

/** The columns on show. Where two fit, the chat is always one of them. */
export function useColumns(): Column[] {
  const count = useColumnCount();
  const pane = useSelection((selection) => selection.pane);
  const front = COLUMNS.find((id) => id === pane) ?? 'chat';
  // The Evals page takes the middle column, and the timeline's room too.
  if (useShowsEvals() && count > 1) return ['skills', 'chat'];
  if (count === 3) return ['skills', 'chat', 'timeline'];
  if (count === 2) return front === 'skills' ? ['skills', 'chat'] : ['chat', 'timeline'];
  return [front];
}

/** Each column goes by the name of what it would show. */
function useColumnNames(): Record<Column, [string, LucideIcon]> {
  const sidebar = useSidebarLabel();
  const hasResults = useSelection(({ side, front }) => side === 'evals' && !front);
  const hasReplay = useShowsReplay();
  const work: [string, LucideIcon] = hasReplay ? ['Replay', ListChecks] : ['Chat', MessageSquare];
  return {
    skills: [sidebar, PanelLeft],
    chat: hasResults ? ['Results', ChartBar] : work,
    timeline: ['Timeline', ListTree],
  };
}

export function ColumnSwitch({ className }: { className?: string }): ReactNode {
  const shown = useColumns();
  const names = useColumnNames();
  const showsEvals = useShowsEvals();
  const fileFills = useSelection(({ file, full }) => !!file && !!full) && !showsEvals;
  // Beside the Evals page there is only its list, so there is nothing to switch to.
  if (showsEvals && shown.length > 1) return null;
  return (
    <nav aria-label="Panes" className={clsx('flex shrink-0 gap-1', className)}>
      {COLUMNS.filter((id) => shown.length === 1 || id !== 'chat').map((id) => {
        const [label, Icon] = names[id];
        return (
          <Button
            key={id}
            look="quiet"
            aria-pressed={shown.includes(id) && !(id === 'chat' && fileFills)}
            onClick={() => select({ pane: id, full: undefined })}
            className="aria-pressed:bg-selected! aria-pressed:text-accent!"
          >
            <Icon size={14} /> {label}
          </Button>
        );
      })}
    </nav>
  );
}
