import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice, Spinner } from '@/components/ui/states';
import type { AccessView } from '@/lib/server/grants-api';
import { visible } from '@/lib/trace/visible';
import { useChangeAccess, useInstall } from './use-access';

export function InstallNotice({ access: { install } }: { access: AccessView }): ReactNode {
  const { mutate } = useInstall();
  if (!install) return null;
  const { names, output, failure } = install;
  const drop = (
    <Button look="link" onClick={() => mutate(undefined)}>
      {failure ? 'Dismiss' : 'Stop'}
    </Button>
  );
  if (failure) {
    return (
      <Notice tone="bad" role="alert" action={drop}>
        {visible(failure)}
        {output && (
          <Disclosure summary="What the installer printed">
            <Code text={output} />
          </Disclosure>
        )}
      </Notice>
    );
  }
  return (
    <Notice tone="info" action={drop}>
      <span role="status">Installing {visible(names.join(', '))} in the sandbox…</span>
      <span className="flex items-center gap-2 text-muted">
        <Spinner />
        <span className="truncate font-mono text-xs">
          {visible(output.trim().split('\n').at(-1) || 'Starting the installer')}
        </span>
      </span>
    </Notice>
  );
}

function grantsIn({ network, secrets, servers }: AccessView): string[] {
  return [
    ...(network ? ['the network'] : []),
    ...secrets.map((name) => `the secret ${name}`),
    ...servers.filter(({ approved }) => approved).map(({ name }) => `the server ${name}`),
  ];
}

export function SuspendedNotice({ access }: { access: AccessView }): ReactNode {
  const { mutate, isPending } = useChangeAccess();
  if (!access.suspended) return null;
  const confirm = (
    <Button look="link" busy={isPending} onClick={() => mutate({ kind: 'confirm' })}>
      Confirm them
    </Button>
  );
  return (
    <Notice tone="warn" action={confirm}>
      New code has come into this workspace, so <strong className="font-semibold">its grants are suspended</strong>. If
      you confirm them, that code gets {grantsIn(access).join(', ') || 'them'} too.
    </Notice>
  );
}
