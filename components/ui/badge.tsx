import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** Each sets the current colour, from which tints, bars and dots are drawn. */
export const TONES = {
  muted: 'text-muted',
  accent: 'text-accent',
  L1: 'text-l1',
  L2: 'text-l2',
  L3: 'text-l3',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone, className, ...props }: ComponentProps<'span'> & { tone: Tone }): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-[1.125rem] shrink-0 items-center justify-center whitespace-nowrap rounded-md bg-current/11 px-1.5 font-sans font-semibold text-2xs',
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
