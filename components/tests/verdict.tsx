import clsx from 'clsx';
import { Check, CircleDashed, CircleSlash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from '@/components/ui/badge';
import { Spinner } from '@/components/ui/states';
import { mayFail, type TestStatus } from '@/lib/evals/goldens/result';
import type { ReplayView, TestSummary } from '@/lib/server/tests-api';
import type { Step } from '@/lib/trace/step';

export const STATUSES = {
  passed: { label: 'Passes', tone: 'good', icon: Check },
  failed: { label: 'Differs', tone: 'bad', icon: X },
  partial: { label: 'Partial', tone: 'warn', icon: CircleSlash2 },
  broken: { label: 'Cannot replay', tone: 'bad', icon: X },
} satisfies Record<TestStatus, { label: string; tone: Tone; icon: unknown }>;

export function StatusMark({ test: { status, running, file } }: { test: TestSummary }): ReactNode {
  if (running) return <Spinner />;
  const {
    label,
    tone,
    icon: Icon,
  } = status ? STATUSES[status] : { label: 'Not run', tone: 'muted' as const, icon: CircleDashed };
  const excused = tone === 'bad' && mayFail(file);
  return (
    <Icon
      size={13}
      role="img"
      aria-label={excused ? 'Fails as expected' : label}
      className={clsx('shrink-0', TONES[excused ? 'warn' : tone])}
    />
  );
}

/** How one step of a replay compares with its recording. */
export function StepVerdict({ step, replay }: { step: Step; replay: ReplayView }): ReactNode {
  const differs = step.call && replay.differences.some(({ callId }) => callId === step.call?.id);
  const ran = step.call && !step.notes?.standIn;
  const tone = differs ? 'bad' : ran ? 'good' : step.call ? 'warn' : 'muted';
  return (
    <span className={clsx('shrink-0 text-xs', TONES[tone])}>{differs ? 'differs' : ran ? 'same' : 'recorded'}</span>
  );
}
