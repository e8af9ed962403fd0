import { Braces, Settings } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { openDialog } from '@/components/data/dialog';
import { openWorkspace } from '@/components/data/selection';
import { useStatus, useWorkspace } from '@/components/data/workspace';
import { ModelButton } from '@/components/models/model-button';
import { PaletteButton } from '@/components/palette/palette-button';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { useColumnCount } from '@/components/ui/screen-size';
import { Select } from '@/components/ui/select';
import { ColumnSwitch } from './columns';
import { ThemeButton } from './theme-button';

const InitialStateDialog = lazyDialog(async () => (await import('./initial-state-dialog')).InitialStateDialog);

export function TopBar(): ReactNode {
  const columnCount = useColumnCount();
  return (
    <header className="flex h-11.5 shrink-0 items-center gap-2 border-b pr-2 pl-3.5">
      <h1 className="font-semibold text-base tracking-tight max-[420px]:sr-only">Skillyard</h1>
      <span aria-hidden className="text-muted max-[420px]:hidden">
        /
      </span>
      <WorkspaceSwitcher />
      <div className="flex flex-1 items-center justify-end gap-2 md:justify-center">
        {columnCount === 2 && <ColumnSwitch />}
        <PaletteButton />
      </div>
      <ModelButton />
      <InitialStateButton />
      <Button onClick={() => openDialog({ kind: 'settings' })} title="Agent settings" className="max-sm:px-2">
        <Settings size={14} className="text-muted xl:hidden" />
        <span className="max-xl:sr-only">Agent settings</span>
      </Button>
      <ThemeButton />
    </header>
  );
}

function WorkspaceSwitcher(): ReactNode {
  const { workspaces } = useStatus();
  const { name, folder } = useWorkspace();
  return (
    <Select
      aria-label="Workspace"
      title={folder}
      value={name}
      onChange={({ target }) => (target.value ? openWorkspace(target.value) : openDialog({ kind: 'new-workspace' }))}
    >
      {workspaces.map((workspace) => (
        <option key={workspace.name}>{workspace.name}</option>
      ))}
      <option value="">New workspace…</option>
    </Select>
  );
}

function InitialStateButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)} title="The state that new chats start from" className="max-sm:px-2">
        <Braces size={14} className="text-muted" />
        <span className="max-xl:sr-only">Initial state</span>
      </Button>
      {open && <InitialStateDialog onClose={() => setOpen(false)} />}
    </>
  );
}
