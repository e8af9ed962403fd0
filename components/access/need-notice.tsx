import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { tryChange } from '@/components/editor/changes';
import { Button, IconButton } from '@/components/ui/button';
import { CODE_BOX } from '@/components/ui/code';
import { Notice } from '@/components/ui/states';
import { describeNeed, type Need } from '@/lib/trace/need';
import { visible } from '@/lib/trace/visible';
import { SecretForm } from './secret-form';
import { useAccess, useChangeAccess, useInstall } from './use-access';

const ASIDES: Partial<Record<Need['kind'], string>> = {
  program: "Install it with your system's package manager.",
  server: 'A command runs outside the sandbox, with all your rights.',
  network: 'Every script in this workspace will have it.',
};

export function keyOf({ kind, skill, names }: Need): string {
  return [kind, skill, ...names].join(' ');
}

/** What is needed and why, with the one click that gives it. */
export function NeedNotice({ need, onDismiss }: { need: Need; onDismiss?: () => void }): ReactNode {
  const [asksValue, setAsksValue] = useState(false);
  const { kind, names, skill, because } = need;
  const action = (
    <>
      {!asksValue && <Remedy need={need} onSecret={() => setAsksValue(true)} />}
      {onDismiss && (
        <IconButton
          icon={X}
          label={`Not now: ${visible(describeNeed(need))}`}
          className="size-6!"
          onClick={onDismiss}
        />
      )}
    </>
  );
  return (
    <Notice tone="warn" action={action}>
      {visible(skill ?? 'This workspace')} needs{' '}
      <strong className="font-semibold">{visible(describeNeed(need))}</strong>, because {visible(because)}.{' '}
      {ASIDES[kind]}
      {kind === 'server' && <pre className={`mt-1.5 ${CODE_BOX}`}>{visible(names.join())}</pre>}
      {asksValue && <SecretForm name={names[0]} />}
    </Notice>
  );
}

function Remedy({ need: { kind, names }, onSecret }: { need: Need; onSecret: () => void }): ReactNode {
  const workspace = useWorkspace();
  const [change, install, running] = [useChangeAccess(), useInstall(), useAccess().data?.install];
  const button = (label: string, onClick: () => void, busy = change.isPending): ReactNode => (
    <Button look="link" busy={busy} onClick={onClick}>
      {label}
    </Button>
  );
  switch (kind) {
    case 'shell':
    case 'javascript':
      return button('Turn on', () =>
        tryChange(workspace, { kind: 'turn-on', feature: kind }, 'Turned on in agent.yaml.'),
      );
    case 'python':
    case 'node':
      return button(
        'Install',
        () => install.mutate({ kind, names }),
        install.isPending || (!!running && !running.failure),
      );
    case 'network':
      return button('Allow', () => change.mutate({ kind, on: true }));
    case 'server':
      return button('Approve', () => change.mutate({ kind, approval: names.join(), on: true }));
    case 'secret':
      return button('Add it', onSecret);
    case 'program':
      return null;
  }
}
