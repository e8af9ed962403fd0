import { FilePlus, History, ListPlus, type LucideIcon, Package, Pencil, Trash2 } from 'lucide-react';
import { openDialog } from '@/components/data/dialog';
import type { SkillView, WorkspaceView } from '@/lib/server/api';
import { baseName } from '@/lib/skills/paths';
import { tryChange } from './changes';

/** Something to do, as the palette, the editor's menu and the skill list offer it. */
export interface Command {
  id: string;
  label: string;
  icon: LucideIcon;
  run: () => void;
}

export function offerSkill(workspace: WorkspaceView, { id, name }: SkillView): void {
  tryChange(workspace, { kind: 'list-skill', skill: id }, `Added ${name ?? id} to the skills in agent.yaml.`);
}

export function skillCommands(workspace: WorkspaceView, skill: SkillView): Command[] {
  const { id, source, standing, usable } = skill;
  const name = skill.name ?? id;
  const commands: (Command | false)[] = [
    standing === 'unlisted' && {
      id: 'offer',
      label: `Add ${name} to agent.yaml`,
      icon: ListPlus,
      run: () => offerSkill(workspace, skill),
    },
    source !== 'inline' && {
      id: 'add',
      label: `Add a file to ${name}…`,
      icon: FilePlus,
      run: () => openDialog({ kind: 'new-file', folder: id }),
    },
    { id: 'rename', label: `Rename ${name}…`, icon: Pencil, run: () => openDialog({ kind: 'rename-skill', skill }) },
    usable && {
      id: 'export',
      label: `Export ${name}…`,
      icon: Package,
      run: () => openDialog({ kind: 'export', skill }),
    },
    id !== '.' && {
      id: 'delete',
      label: `Delete ${name}`,
      icon: Trash2,
      run: () => tryChange(workspace, { kind: 'delete-skill', skill: id }, `Deleted the skill ${name}.`),
    },
  ];
  return commands.filter((command) => command !== false);
}

export function fileCommands(workspace: WorkspaceView, path: string): Command[] {
  const name = baseName(path);
  return [
    {
      id: 'rename',
      label: `Rename or move ${name}…`,
      icon: Pencil,
      run: () => openDialog({ kind: 'move-file', path }),
    },
    { id: 'history', label: `History of ${name}…`, icon: History, run: () => openDialog({ kind: 'history', path }) },
    {
      id: 'delete',
      label: `Delete ${name}`,
      icon: Trash2,
      run: () => tryChange(workspace, { kind: 'delete', path }, `Deleted ${path}.`),
    },
  ];
}
