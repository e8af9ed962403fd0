import clsx from 'clsx';
import { ShieldCheck, ShieldOff } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { AccessButton } from '@/components/access/access-button';
import { useLive } from '@/components/data/live';
import { useStatus, useWorkspace } from '@/components/data/workspace';
import { problemsOf } from '@/components/skills/problems';
import { TestCount } from '@/components/tests/test-count';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { count } from '@/lib/trace/format';

const ProblemsDialog = lazyDialog(async () => (await import('@/components/skills/problems-dialog')).ProblemsDialog);

export function StatusBar(): ReactNode {
  const { sandbox } = useStatus();
  const { fileCount } = useWorkspace();
  const lost = useLive((live) => live.lost);
  const unsafe = sandbox.kind === 'local';
  const Shield = unsafe ? ShieldOff : ShieldCheck;
  return (
    <footer className="flex h-6.5 shrink-0 items-center gap-4 whitespace-nowrap border-t bg-panel pr-2 pl-3.5 text-muted text-xs">
      <span title={sandbox.note} className={clsx('flex min-w-0 items-center gap-1.5', unsafe && 'text-bad')}>
        <Shield size={12} className="shrink-0" />
        <span className="truncate">
          <span className="max-sm:sr-only">Sandbox: </span>
          {sandbox.label}
        </span>
      </span>
      <AccessButton />
      <span className="max-sm:hidden">{lost ? 'Not connected' : `Watching ${count(fileCount, 'file')}`}</span>
      <span className="-mr-4 flex-1" />
      <TestCount />
      <ProblemCount />
    </footer>
  );
}

function ProblemCount(): ReactNode {
  const workspace = useWorkspace();
  const problems = useMemo(() => problemsOf(workspace), [workspace]);
  const [open, setOpen] = useState(false);
  if (problems.length === 0) return <span className="px-1.5">No problems</span>;
  return (
    <>
      <Button look="small" onClick={() => setOpen(true)}>
        <span className={problems[0]?.severity === 'error' ? 'text-bad' : 'text-warn'}>
          {count(problems.length, 'problem')}
        </span>
      </Button>
      {open && <ProblemsDialog problems={problems} onClose={() => setOpen(false)} />}
    </>
  );
}
