import clsx from 'clsx';
import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

export function Spinner(): ReactNode {
  return <LoaderCircle size={13} className="shrink-0 animate-spin" />;
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <p role="status" className="appear-late flex flex-1 items-center justify-center gap-2 p-6 text-muted">
      <Spinner /> Loading {what}…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1 p-5 text-center">
      <p className="font-medium wrap-anywhere">{title}</p>
      {children && <div className="max-w-xs text-balance text-muted wrap-anywhere">{children}</div>}
    </div>
  );
}

const NOTICES = {
  info: { icon: Info, box: 'bg-panel', mark: 'text-muted' },
  warn: { icon: TriangleAlert, box: 'border-warn/25 bg-warn/7', mark: 'text-warn' },
  bad: { icon: CircleAlert, box: 'border-bad/25 bg-bad/6', mark: 'text-bad' },
};

interface NoticeProps {
  tone: keyof typeof NOTICES;
  children: ReactNode;
  action?: ReactNode;
  role?: 'alert' | 'status';
  className?: string;
}

export function Notice({ tone, children, action, role, className }: NoticeProps): ReactNode {
  const { icon: Icon, box, mark } = NOTICES[tone];
  return (
    <div role={role} className={clsx('flex gap-2 rounded-lg border px-3 py-1.5', box, className)}>
      <Icon size={14} className={clsx('mt-[5px] shrink-0', mark)} />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-3">
        <div className="min-w-0 flex-1 basis-56 whitespace-pre-line text-pretty py-0.5 wrap-anywhere">{children}</div>
        {action && <div className="-mx-1.5 flex">{action}</div>}
      </div>
    </div>
  );
}

interface PendingProps {
  what: string;
  query: { error: Error | null; refetch: () => unknown };
  className?: string;
}

/** Stands in for data that has not come: a spinner, or why it failed with a way to ask again. */
export function Pending({ query, what, className }: PendingProps): ReactNode {
  if (!query.error) return <Loading what={what} />;
  const retry = (
    <Button look="link" onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="bad" role="alert" action={retry} className={className}>
      Could not load {what}. {query.error.message}
    </Notice>
  );
}

interface FullPageProps {
  title: string;
  detail: string;
  children: ReactNode;
}

export function FullPage({ title, detail, children }: FullPageProps): ReactNode {
  return (
    <main className="flex h-dvh flex-col items-center justify-center gap-3 p-6 text-center">
      <h1 className="font-semibold text-lg">{title}</h1>
      <p className="max-w-md text-balance text-base text-muted wrap-anywhere">{detail}</p>
      <div className="flex gap-2">{children}</div>
    </main>
  );
}

/** Why what the person asked for failed. Nothing while there is no error. */
export function ErrorNotice({ error, className }: { error?: Error | null; className?: string }): ReactNode {
  return (
    error && (
      <Notice tone="bad" role="alert" className={className}>
        {error.message}
      </Notice>
    )
  );
}
