import type { ReactNode } from 'react';
import { ChatList } from '@/components/chats/chat-list';
import { select, useSelection } from '@/components/data/selection';
import { EvalsList } from '@/components/evals/evals-tab';
import { SkillList } from '@/components/skills/skill-list';
import { TestList } from '@/components/tests/test-list';
import { type Tab, TabPane } from '@/components/ui/pane';

const TABS: Tab[] = [
  { id: 'skills', label: 'Skills', content: <SkillList /> },
  { id: 'tests', label: 'Tests', content: <TestList /> },
  { id: 'evals', label: 'Evals', content: <EvalsList /> },
  { id: 'chats', label: 'Chats', content: <ChatList /> },
];

export function useSidebarLabel(): string {
  return useSelection(({ side }) => TABS.find(({ id }) => id === side)?.label ?? 'Skills');
}

export function Sidebar(): ReactNode {
  const side = useSelection((selection) => selection.side);
  return (
    <TabPane
      label="Sidebar"
      tabs={TABS}
      current={side}
      onChange={(id) => select({ side: id, front: undefined })}
      className="bg-panel"
    />
  );
}
