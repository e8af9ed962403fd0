import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export function Select({ quiet, ...props }: ComponentProps<'select'> & { quiet?: boolean }): ReactNode {
  return (
    <span className="relative inline-flex min-w-0 items-center">
      <select
        className={clsx(
          'field-sizing-content min-w-0 appearance-none truncate pr-6.5 hover:bg-hover',
          quiet ? 'h-7 rounded-md pl-2 text-muted text-xs' : 'h-8 rounded-lg border pl-3 font-medium',
        )}
        {...props}
      />
      <ChevronDown size={13} className="pointer-events-none absolute right-2 text-muted" />
    </span>
  );
}
