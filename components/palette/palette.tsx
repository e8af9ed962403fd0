import { Command } from 'cmdk';
import { BookOpen, File, type LucideIcon, MessageSquare, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import { titleOf, useChats } from '@/components/chats/use-chats';
import { afterClosing, type DialogProps } from '@/components/data/dialog';
import { OWN_USER } from '@/components/data/http';
import { openChat, openFile } from '@/components/data/selection';
import { mainFileOf, useStatus, useWorkspace } from '@/components/data/workspace';
import { skillCommands } from '@/components/editor/commands';
import { focusEditor } from '@/components/editor/open-path';
import type { SkillView } from '@/lib/server/api';
import { actionsFor } from './actions';
import { best } from './rank';

interface Entry {
  label: string;
  detail?: string;
  icon: LucideIcon;
  run: () => void;
}

function editing(skill: SkillView, file: string): () => void {
  return () => {
    openFile(skill.id, file);
    focusEditor();
  };
}

function useGroups(search: string): { heading: string; entries: (Entry & { rank: number })[] }[] {
  const workspace = useWorkspace();
  const status = useStatus();
  const found = useChats(search.trim());
  const { skills, files } = useMemo(
    () => ({
      skills: workspace.skills.map((skill) => ({
        skill,
        label: skill.name ?? skill.id,
        detail: skill.description ?? '',
        icon: BookOpen,
        run: editing(skill, mainFileOf(skill)),
      })),
      files: workspace.skills.flatMap((skill) =>
        skill.files.map((file) => ({
          label: file,
          detail: skill.name ?? skill.id,
          icon: File,
          run: editing(skill, file),
        })),
      ),
    }),
    [workspace.skills],
  );
  const chats = (found.data?.pages[0] ?? []).map((chat) => ({
    label: titleOf(chat),
    icon: MessageSquare,
    run: () => openChat(workspace.name, chat.id, chat.userId === OWN_USER ? undefined : chat.userId),
  }));
  // "export tide" finds what can be done to a skill that is not open.
  const [verb = '', ...rest] = search.trim().split(/\s+/);
  const named = /^(?:add|rename|export|delete)$/i.test(verb) ? best(skills, rest.join(' '), 4) : [];
  const actions = [...actionsFor(workspace, status), ...named.flatMap(({ skill }) => skillCommands(workspace, skill))];
  return [
    { heading: 'Actions', entries: best([...new Map(actions.map((each) => [each.label, each])).values()], search, 30) },
    { heading: 'Skills', entries: best(skills, search, 8) },
    { heading: 'Files', entries: verb ? best(files, search, 12) : [] },
    // The server has searched all that was said in them.
    {
      heading: 'Chats',
      entries: found.isPlaceholderData ? [] : chats.slice(0, 6).map((chat) => ({ ...chat, rank: 99 })),
    },
  ]
    .filter(({ entries }) => entries.length > 0)
    .sort((a, b) => (a.entries[0]?.rank ?? 0) - (b.entries[0]?.rank ?? 0));
}

export function Palette({ onClose }: DialogProps<'palette'>): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const [search, setSearch] = useState('');
  const groups = useGroups(search);
  const ids = groups.flatMap(({ heading, entries }) => entries.map((_, index) => `${heading}-${index}`));
  const [cursor, setCursor] = useState('');
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-[#000]/45 p-3 sm:pt-[10vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className="w-full max-w-xl overflow-hidden rounded-xl border bg-page shadow-2xl outline-none"
          >
            <Dialog.Title className="sr-only">Command palette</Dialog.Title>
            <Command
              label="Search or run a command"
              shouldFilter={false}
              vimBindings={false}
              loop
              value={ids.includes(cursor) ? cursor : (ids[0] ?? '')}
              onValueChange={setCursor}
            >
              <div className="flex items-center gap-2.5 border-b px-4">
                <Search size={15} className="shrink-0 text-muted" />
                <Command.Input
                  value={search}
                  onValueChange={(text) => {
                    setSearch(text);
                    setCursor('');
                  }}
                  placeholder="Search files, skills, chats and actions"
                  className="h-12 min-w-0 flex-1 text-base outline-none"
                />
              </div>
              {groups.length === 0 && (
                <p role="status" className="px-4 pt-6 pb-3 text-center text-muted wrap-anywhere">
                  Nothing matches “{search}”.
                </p>
              )}
              <Command.List label="Results" className="max-h-[55dvh] scroll-py-8 overflow-y-auto p-1.5">
                {groups.map(({ heading, entries }) => (
                  <Command.Group
                    key={heading}
                    heading={
                      <span className="block px-2.5 pt-2 pb-1 font-semibold text-2xs text-muted">{heading}</span>
                    }
                  >
                    {entries.map(({ label, detail, icon: Icon, run }, index) => (
                      <Command.Item
                        key={index}
                        value={`${heading}-${index}`}
                        onSelect={() => {
                          onClose();
                          afterClosing(run);
                        }}
                        className="flex h-8.5 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 aria-selected:bg-selected"
                      >
                        <Icon size={14} className="shrink-0 text-muted" />
                        <span className="truncate">{label}</span>
                        {detail && <span className="min-w-16 flex-1 truncate text-muted text-xs">{detail}</span>}
                      </Command.Item>
                    ))}
                  </Command.Group>
                ))}
              </Command.List>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
