import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** An area that scrolls, by keyboard too. */
export function ScrollBox({ label, className, ...props }: ComponentProps<'div'> & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      role="group"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: only what has the focus scrolls by keyboard
      tabIndex={0}
      className={clsx('relative overflow-auto', className)}
      {...props}
    />
  );
}
