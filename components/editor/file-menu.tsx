import { Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { afterClosing } from '@/components/data/dialog';
import { useWorkspace } from '@/components/data/workspace';
import { IconButton } from '@/components/ui/button';
import { ownerOf } from '@/lib/workspace/edit/owner';
import { type Command, fileCommands, skillCommands } from './commands';

export function FileMenu({ path }: { path: string }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label="File actions" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="z-30 max-w-80 rounded-lg border bg-page p-1 shadow-xl outline-none"
      >
        <Items path={path} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

function Items({ path }: { path: string }): ReactNode {
  const workspace = useWorkspace();
  const owner = ownerOf(workspace.skills, path);
  return (
    <>
      {fileCommands(workspace, path).map(item)}
      {owner && <DropdownMenu.Separator className="my-1 h-px bg-line" />}
      {owner && skillCommands(workspace, owner).map(item)}
    </>
  );
}

function item({ id, label, icon: Icon, run }: Command): ReactNode {
  return (
    <DropdownMenu.Item
      key={id}
      onSelect={() => afterClosing(run)}
      className="flex h-7.5 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-selected"
    >
      <Icon size={14} className="shrink-0 text-muted" />
      <span className="truncate">{label}</span>
    </DropdownMenu.Item>
  );
}
