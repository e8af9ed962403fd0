import clsx from 'clsx';
import { ListTree, MessageSquare, PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { useShowsEvals } from '@/components/evals/evals-tab';
import { Button } from '@/components/ui/button';
import { useColumnCount } from '@/components/ui/screen-size';

const COLUMNS = [
  { id: 'skills', label: 'Skills', icon: PanelLeft },
  { id: 'chat', label: 'Chat', icon: MessageSquare },
  { id: 'timeline', label: 'Timeline', icon: ListTree },
] as const;

type Column = (typeof COLUMNS)[number]['id'];

/** The columns on show. Where two fit, the chat is always one of them. */
export function useColumns(): Column[] {
  const count = useColumnCount();
  const pane = useSelection((selection) => selection.pane);
  const front = COLUMNS.find(({ id }) => id === pane)?.id ?? 'chat';
  // The Evals page takes the middle column, and the timeline's room too.
  if (useShowsEvals() && count > 1) return ['skills', 'chat'];
  if (count === 3) return ['skills', 'chat', 'timeline'];
  if (count === 2) return front === 'skills' ? ['skills', 'chat'] : ['chat', 'timeline'];
  return [front];
}

export function ColumnSwitch({ className }: { className?: string }): ReactNode {
  const shown = useColumns();
  const showsEvals = useShowsEvals();
  // Beside the Evals page there is only its list, so there is nothing to switch to.
  if (showsEvals && shown.length > 1) return null;
  return (
    <nav aria-label="Panes" className={clsx('flex shrink-0 gap-1', className)}>
      {COLUMNS.filter(({ id }) => shown.length === 1 || id !== 'chat').map(({ id, label, icon: Icon }) => (
        <Button
          key={id}
          look="quiet"
          aria-pressed={shown.includes(id)}
          onClick={() => select({ pane: id, full: undefined })}
          className="aria-pressed:bg-selected! aria-pressed:text-accent!"
        >
          <Icon size={14} /> {id === 'chat' && showsEvals ? 'Evals' : label}
        </Button>
      ))}
    </nav>
  );
}
