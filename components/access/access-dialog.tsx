import { Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useStatus, useWorkspace } from '@/components/data/workspace';
import { Button, IconButton } from '@/components/ui/button';
import { CODE_BOX } from '@/components/ui/code';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/select';
import { Notice, Pending } from '@/components/ui/states';
import { Switch } from '@/components/ui/switch';
import { ECOSYSTEMS, type Ecosystem } from '@/lib/dependencies/specs';
import type { AccessView } from '@/lib/server/grants-api';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { InstallNotice, SuspendedNotice } from './access-notices';
import { keyOf, NeedNotice } from './need-notice';
import { SecretForm } from './secret-form';
import { useAccess, useChangeAccess, useInstall, useNeeds } from './use-access';

const ECOSYSTEM_NAMES: Record<Ecosystem, string> = { python: 'Python', node: 'npm' };
const NEEDS_AT_FIRST = 4;

export function AccessDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name } = useWorkspace();
  const query = useAccess();
  return (
    <Dialog
      title="Access"
      description={`What the scripts in ${name} may have. It is kept in your data folder, never in the workspace.`}
      onClose={onClose}
    >
      {query.data ? <Grants access={query.data} /> : <Pending query={query} what="the grants" />}
    </Dialog>
  );
}

function Part({
  title,
  hint,
  action,
  children,
}: {
  title: string;
  hint: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="space-y-1.5">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h3 className="font-medium">{title}</h3>
          <p className="text-muted text-xs">{hint}</p>
        </div>
        {action}
      </div>
      {children}
    </div>
  );
}

function Grants({ access }: { access: AccessView }): ReactNode {
  const { mutate } = useChangeAccess();
  const { sandbox } = useStatus();
  const { network, secrets, servers, packages } = access;
  return (
    <div className="space-y-4">
      {sandbox.kind === 'local' && (
        <Notice tone="bad">
          There is no sandbox, so scripts can reach the network and your files whatever is set here.
        </Notice>
      )}
      <SuspendedNotice access={access} />
      <Part
        title="Network"
        hint="HTTP and HTTPS to any address, this machine's too, but never to Skillyard."
        action={<Switch aria-label="Network" on={network} onClick={() => mutate({ kind: 'network', on: !network })} />}
      />
      <Part
        title="Secrets"
        hint="Scripts get them as variables. Their values are masked in chats, files and all that the model is sent."
      >
        {secrets.map((name) => (
          <p
            key={name}
            className="flex items-center justify-between rounded-lg border bg-panel pr-1 pl-3 font-mono text-xs wrap-anywhere"
          >
            {name}
            <IconButton icon={Trash2} label={`Forget ${name}`} onClick={() => mutate({ kind: 'secret', name })} />
          </p>
        ))}
        <SecretForm />
      </Part>
      <Part
        title="Packages"
        hint="pip and npm install them in the sandbox, from the registry that you have set up for each."
      >
        {ECOSYSTEMS.filter((ecosystem) => packages[ecosystem].length > 0).map((ecosystem) => (
          <p key={ecosystem} className="flex items-center gap-2 rounded-lg border bg-panel pr-1 pl-3 text-xs">
            <span className="text-muted">{ECOSYSTEM_NAMES[ecosystem]}</span>
            <span className="flex-1 py-1 font-mono wrap-anywhere">{packages[ecosystem].join(', ')}</span>
            <IconButton
              icon={Trash2}
              label={`Remove the ${ECOSYSTEM_NAMES[ecosystem]} packages`}
              onClick={() => mutate({ kind: 'remove-packages', ecosystem })}
            />
          </p>
        ))}
        <InstallForm isBusy={!!access.install && !access.install.failure} />
        <InstallNotice access={access} />
      </Part>
      <Part
        title="MCP servers"
        hint={
          servers.length > 0
            ? 'You approve the exact command or address. A command runs outside the sandbox, with all your rights.'
            : 'agent.yaml lists none. Add them in Agent settings.'
        }
      >
        {servers.map(({ name, approval, approved }, index) => (
          <div key={index} className="flex items-center gap-2">
            <pre className={`min-w-0 flex-1 ${CODE_BOX}`}>{visible(approval)}</pre>
            <Switch
              aria-label={`Approve ${name}`}
              on={approved}
              onClick={() => mutate({ kind: 'server', approval, on: !approved })}
            />
          </div>
        ))}
      </Part>
      <SkillNeeds />
    </div>
  );
}

function InstallForm({ isBusy }: { isBusy: boolean }): ReactNode {
  const [kind, setKind] = useState<Ecosystem>('python');
  const [text, setText] = useState('');
  const { mutate } = useInstall();
  function submit(event: FormEvent): void {
    event.preventDefault();
    mutate({ kind, names: text.trim().split(/,?\s+/) }, { onSuccess: () => setText('') });
  }
  return (
    <form onSubmit={submit} className="flex flex-wrap gap-2">
      <Select aria-label="Kind of package" value={kind} onChange={({ target }) => setKind(target.value as Ecosystem)}>
        {ECOSYSTEMS.map((ecosystem) => (
          <option key={ecosystem} value={ecosystem}>
            {ECOSYSTEM_NAMES[ecosystem]}
          </option>
        ))}
      </Select>
      <input
        aria-label="Packages to install"
        placeholder={kind === 'python' ? 'pandas pillow>=10' : 'docx yaml@2'}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="field flex-1 basis-32 font-mono"
      />
      <Button type="submit" disabled={isBusy || !text.trim()}>
        Install
      </Button>
    </form>
  );
}

function SkillNeeds(): ReactNode {
  const needs = useNeeds({ shown: [] })?.filter(({ kind }) => kind !== 'server') ?? [];
  const [limit, setLimit] = useState(NEEDS_AT_FIRST);
  if (needs.length === 0) return null;
  return (
    <Part title="What the skills still need" hint="As far as their files show.">
      {needs.slice(0, limit).map((need) => (
        <NeedNotice key={keyOf(need)} need={need} />
      ))}
      {needs.length > limit && (
        <Button look="link" onClick={() => setLimit(limit * 4)}>
          Show more of the {count(needs.length, 'need')}
        </Button>
      )}
    </Part>
  );
}
