import clsx from 'clsx';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic } from '@/lib/skills/diagnostic';

interface ProblemLineProps {
  problem: Diagnostic;
  folder?: string;
  className?: string;
}

export function ProblemLine({ problem, folder, className }: ProblemLineProps): ReactNode {
  const isError = problem.severity === 'error';
  const Icon = isError ? CircleAlert : TriangleAlert;
  return (
    <div className={clsx('flex gap-1.5 text-xs', className)}>
      <Icon size={12} className={clsx('mt-[3px] shrink-0', isError ? 'text-bad' : 'text-warn')} />
      <p className="min-w-0 wrap-anywhere">
        <span className="sr-only">{problem.severity}: </span>
        {problem.message}{' '}
        <span className="font-mono text-2xs text-muted">
          {folder && `${folder}/`}
          {problem.file}:{problem.line}
        </span>
      </p>
    </div>
  );
}
