import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const LOOKS = {
  plain: 'h-8 rounded-lg border bg-page px-3 font-medium enabled:hover:bg-hover',
  primary:
    'h-8 rounded-lg bg-accent px-3 font-medium text-on-accent focus-visible:outline-offset-2 enabled:hover:brightness-110',
  danger: 'h-8 rounded-lg bg-bad px-3 font-medium text-page focus-visible:outline-offset-2',
  quiet: 'h-7 rounded-md px-2 font-medium text-muted enabled:hover:bg-hover enabled:hover:text-ink',
  small: 'h-6 rounded-md px-1.5 text-xs text-muted enabled:hover:bg-hover enabled:hover:text-ink',
  link: 'h-6 rounded-md px-1.5 font-medium text-accent enabled:hover:underline',
};

type ButtonProps = ComponentProps<'button'> & {
  look?: keyof typeof LOOKS;
  /** Out of use for a while. Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
};

export function Button({ look = 'plain', busy, onClick, className, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(
        'inline-flex items-center justify-center gap-1.5 whitespace-nowrap disabled:opacity-50 aria-disabled:opacity-50 [&>svg]:shrink-0',
        LOOKS[look],
        className,
      )}
      {...props}
    />
  );
}

const ICON_BUTTON =
  'inline-flex size-7 shrink-0 items-center justify-center rounded-md text-muted hover:bg-hover hover:text-ink';

type IconButtonProps = ComponentProps<'button'> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, className, ...props }: IconButtonProps): ReactNode {
  return (
    <button type="button" aria-label={label} title={label} className={clsx(ICON_BUTTON, className)} {...props}>
      <Icon size={15} />
    </button>
  );
}
