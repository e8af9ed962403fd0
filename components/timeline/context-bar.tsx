import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { useRun, useStepsUpTo } from '@/components/data/run';
import { useWorkspace } from '@/components/data/workspace';
import type { ContextEstimate } from '@/lib/server/api';
import { contextUse, requestAfter, tokensUpFront } from '@/lib/trace/context';
import { count, formatNumber } from '@/lib/trace/format';
import type { Step } from '@/lib/trace/step';
import { LEVEL_NAMES } from './step-words';

const PARTS = [
  { id: 'chat', label: 'Prompt and chat', colour: 'bg-edge' },
  { id: 'L1', label: LEVEL_NAMES.L1, colour: 'bg-l1' },
  { id: 'L2', label: LEVEL_NAMES.L2, colour: 'bg-l2' },
  { id: 'L3', label: LEVEL_NAMES.L3, colour: 'bg-l3' },
] as const;

/** The context after a step, against what it would be with every skill loaded up front. */
export function ContextBar({ step }: { step: Step | undefined }): ReactNode {
  const { name } = useWorkspace();
  const { entries } = useRun();
  const estimate = useQuery({
    queryKey: ['workspace', name, 'context'],
    queryFn: ({ signal }) => requestJson<ContextEstimate>(`${workspaceUrl(name)}/context`, { signal }),
    meta: { hasNoPlaceForError: true },
  });
  const request = step && entries[requestAfter(entries, step) ?? -1]?.notes.request;
  const steps = useStepsUpTo(step);
  const use = contextUse(steps, request);
  const total = use.chat + use.L1 + use.L2 + use.L3;
  const { isLoose } = useRun();
  const everything = isLoose ? undefined : estimate.data && tokensUpFront(steps, use, estimate.data.everything);
  const scale = Math.max(total, everything ?? 0, 1);

  return (
    <div className="shrink-0 space-y-1.5 border-b px-3.5 py-2.5">
      <p className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="font-semibold" title="An estimate at the selected step, at four characters a token">
          ≈ {count(total, 'token')} in context
        </span>
        {everything !== undefined && (
          <span className="text-muted text-xs">≈ {formatNumber(everything)} if everything were loaded</span>
        )}
      </p>
      <div aria-hidden className="flex h-2 gap-px overflow-hidden rounded-full bg-line">
        {PARTS.filter(({ id }) => use[id] > 0).map(({ id, colour }) => (
          <span key={id} className={clsx('min-w-0.5', colour)} style={{ width: `${(use[id] / scale) * 100}%` }} />
        ))}
      </div>
      <ul aria-label="Estimated tokens" className="flex flex-wrap gap-x-2 text-2xs @md:gap-x-3.5 text-muted">
        {PARTS.map(({ id, label, colour }) => (
          <li key={id} className="flex items-center gap-1">
            <span className={clsx('size-2 rounded-xs', colour)} />
            {label} {formatNumber(use[id])}
          </li>
        ))}
      </ul>
    </div>
  );
}
