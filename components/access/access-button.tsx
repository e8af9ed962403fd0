import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { count } from '@/lib/trace/format';
import { useAccess } from './use-access';

const AccessDialog = lazyDialog(async () => (await import('./access-dialog')).AccessDialog);

/** Says in the status bar what scripts may reach. */
export function AccessButton(): ReactNode {
  const { network = false, secrets = [], servers = [], suspended } = useAccess().data ?? {};
  const [open, setOpen] = useState(false);
  const approved = servers.filter(({ approved }) => approved).length;
  const grants = [
    network && 'network',
    secrets.length && count(secrets.length, 'secret'),
    approved && count(approved, 'server'),
  ].filter(Boolean);
  return (
    <>
      <Button look="small" className="-mx-1.5" onClick={() => setOpen(true)}>
        <span className={grants.length > 0 ? 'text-warn' : undefined}>
          Access
          <span className="max-sm:sr-only">: {suspended ? 'suspended' : grants.join(', ') || 'none granted'}</span>
        </span>
      </Button>
      {open && <AccessDialog onClose={() => setOpen(false)} />}
    </>
  );
}
