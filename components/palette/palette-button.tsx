import { Search } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { closeDialog, openDialog, useDialog } from '@/components/data/dialog';

const IS_MAC = /Mac|iP/.test(globalThis.navigator?.platform ?? '');

function onKeyDown(event: KeyboardEvent): void {
  if (event.key?.toLowerCase() !== 'k' || !(IS_MAC ? event.metaKey : event.ctrlKey) || event.shiftKey || event.altKey)
    return;
  event.preventDefault();
  event.stopPropagation();
  if (useDialog.getState().dialog?.kind === 'palette') closeDialog();
  else if (!document.querySelector('[role=dialog]')) openDialog({ kind: 'palette' });
}

export function PaletteButton(): ReactNode {
  useEffect(() => {
    // Ahead of the editor, in which these keys start a chord.
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);
  return (
    <button
      type="button"
      title="Search or run a command"
      aria-keyshortcuts={IS_MAC ? 'Meta+K' : 'Control+K'}
      onClick={() => openDialog({ kind: 'palette' })}
      className="flex h-8 shrink-0 items-center justify-between whitespace-nowrap rounded-lg px-1.5 text-muted hover:bg-hover lg:w-65 lg:border lg:px-2.5"
    >
      <Search size={15} className="lg:hidden" />
      <span className="max-lg:sr-only">Search or run a command</span>
      <span aria-hidden className="text-xs max-lg:hidden">
        {IS_MAC ? '⌘ K' : 'Ctrl K'}
      </span>
    </button>
  );
}
