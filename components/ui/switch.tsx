import type { ComponentProps, ReactNode } from 'react';

export function Switch({ on, ...props }: ComponentProps<'button'> & { on: boolean }): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={on}
      className="group/switch shrink-0 rounded-md p-1.25"
      {...props}
    >
      <span className="block h-3.5 w-6 rounded-full bg-edge p-0.5 group-aria-checked/switch:bg-accent">
        <span className="block size-2.5 rounded-full bg-page transition-transform group-aria-checked/switch:translate-x-2.5" />
      </span>
    </button>
  );
}
