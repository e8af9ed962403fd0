import type { ReactNode } from 'react';
import { useLiveOutput } from '@/components/data/live';
import { Badge, type Tone } from '@/components/ui/badge';
import { baseName } from '@/lib/skills/paths';
import type { Step } from '@/lib/trace/step';
import { describeChange } from '@/lib/trace/steps';
import { visible } from '@/lib/trace/visible';
import { toneOf } from './step-words';
import { changesTools } from './timeline-rows';

const LIVE_LINES = 4;

function Effect({ tone, label, children }: { tone: Tone; label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2">
      <Badge tone={tone} className="min-w-10">
        {label}
      </Badge>
      <p className="line-clamp-3 min-w-0 wrap-anywhere">{children}</p>
    </div>
  );
}

function Tools({ names, tone, verbs }: { names?: string[]; tone: Tone; verbs: string }): ReactNode {
  if (!names?.length) return null;
  return (
    <Effect tone={tone} label="tool">
      <code>{names.join(', ')}</code>{' '}
      <span className="text-muted">
        {names.length === 1 ? 'is' : 'are'} {verbs} on offer
      </span>
    </Effect>
  );
}

/** What a step changed or ran into, under its row. */
export function StepEffects({ step }: { step: Step }): ReactNode {
  const { changes, notes, problem } = step;
  const output = useLiveOutput(step);
  return (
    <div className="mt-1.5 space-y-1 pl-8.5 text-xs empty:hidden">
      {changes.map((change) => (
        <Effect key={change.key} tone="good" label="state">
          <code>{visible(change.key)}</code>{' '}
          <code className="ml-0.5 inline-block text-good">{visible(describeChange(change))}</code>
        </Effect>
      ))}
      <Tools names={notes?.toolsGained} tone="good" verbs="now" />
      <Tools names={notes?.toolsLost} tone="warn" verbs="no longer" />
      {changesTools(step) && <p className="pl-12 text-muted">A new tool list costs a prompt-cache miss.</p>}
      {notes?.files && notes.files.length > 0 && (
        <Effect tone="L3" label="made">
          <code>{visible(notes.files.map(({ path }) => baseName(path)).join(', '))}</code>
        </Effect>
      )}
      {[...new Set(notes?.warnings)].map((warning) => (
        <Effect key={warning} tone="warn" label="warning">
          {visible(warning)}
        </Effect>
      ))}
      {step.outcome === 'warning' && step.response?.status === 'warning' && (
        <Effect tone="warn" label="warning">
          The script wrote to its error stream.
        </Effect>
      )}
      {problem && (
        <Effect tone={toneOf(step)} label={toneOf(step) === 'bad' ? 'error' : 'ended'}>
          {visible(problem.slice(0, 400))}
        </Effect>
      )}
      {step.outcome === 'unanswered' && <p className="text-muted">The turn ended before this call had a result.</p>}
      {output && (
        <pre className="truncate whitespace-pre rounded-md border bg-panel px-2 py-1 text-muted">
          {visible(output).trimEnd().split('\n').slice(-LIVE_LINES).join('\n')}
        </pre>
      )}
    </div>
  );
}
