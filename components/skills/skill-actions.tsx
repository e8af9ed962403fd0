import type { ReactNode } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { offerSkill, skillCommands } from '@/components/editor/commands';
import { Button, IconButton } from '@/components/ui/button';
import type { SkillView } from '@/lib/server/api';

/** `reachable`: whether Tab stops at them. */
export function SkillActions({ skill, reachable }: { skill: SkillView; reachable: boolean }): ReactNode {
  const commands = skillCommands(useWorkspace(), skill).filter(({ id }) => id !== 'offer');
  return (
    <div className="-ml-1.25 flex gap-0.5">
      {commands.map(({ id, label, icon, run }) => (
        <IconButton
          key={id}
          icon={icon}
          label={label}
          tabIndex={reachable ? 0 : -1}
          onClick={run}
          className="size-6! *:size-3.25"
        />
      ))}
    </div>
  );
}

export function OfferButton({ skill, reachable }: { skill: SkillView; reachable: boolean }): ReactNode {
  const workspace = useWorkspace();
  return (
    <Button look="link" tabIndex={reachable ? 0 : -1} className="-ml-1.5" onClick={() => offerSkill(workspace, skill)}>
      Add it to agent.yaml
    </Button>
  );
}
