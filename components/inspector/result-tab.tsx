import type { ReactNode } from 'react';
import { useRun, useSourceOf } from '@/components/data/run';
import { openFile } from '@/components/data/selection';
import { baseName, toneOf } from '@/components/timeline/step-words';
import { Badge, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/code';
import { formatDuration, formatNumber } from '@/lib/trace/format';
import type { Entry } from '@/lib/trace/notes';
import type { Outcome, Step } from '@/lib/trace/step';
import { FileList } from './file-list';
import { StepDetail } from './step-detail';

const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  ok: { label: 'success', tone: 'good' },
  warning: { label: 'warning', tone: 'warn' },
  error: { label: 'error', tone: 'bad' },
  pending: { label: 'running', tone: 'accent' },
  unanswered: { label: 'no result', tone: 'muted' },
};

function factsOf(step: Step, { event, notes }: Entry): string[] {
  const { script } = step.notes ?? {};
  const usage = step.modelMs === undefined && step.kind === 'call' ? undefined : event.usageMetadata;
  const facts = [
    step.forced && 'forced, not chosen by the model',
    typeof step.response?.error_code === 'string' && step.response.error_code,
    script && `exit ${script.exitCode}`,
    script?.sandbox,
    step.durationMs !== undefined && formatDuration(step.durationMs),
    notes.turn && `sent to ${notes.turn.model}`,
    step.modelMs !== undefined && `${event.modelVersion ?? 'the model'} took ${formatDuration(step.modelMs)}`,
    usage?.promptTokenCount !== undefined &&
      `it counted ${formatNumber(usage.promptTokenCount)} tokens in, ${formatNumber(usage.candidatesTokenCount ?? 0)} out`,
    !!usage?.cachedContentTokenCount && `${formatNumber(usage.cachedContentTokenCount)} cached`,
  ];
  return facts.filter((fact) => typeof fact === 'string');
}

export function ResultTab({ step }: { step: Step }): ReactNode {
  const entry = useRun().entries[step.entryIndex];
  const source = useSourceOf()(step);
  const { label, tone } = step.kind === 'call' ? OUTCOMES[step.outcome] : { label: step.name, tone: toneOf(step) };
  const files = step.notes?.files ?? [];
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Badge tone={tone}>{label}</Badge>
        <p className="min-w-0 flex-1 basis-40 text-muted text-xs">{entry && factsOf(step, entry).join(' · ')}</p>
        {source && (
          <Button look="link" className="-mr-1.5 max-w-full" onClick={() => openFile(source.skill, source.file)}>
            <span className="truncate">Open {baseName(source.file)}</span>
          </Button>
        )}
      </div>
      <StepDetail step={step} />
      {files.length > 0 && (
        <Section title="Files made">
          <FileList files={files} />
        </Section>
      )}
    </div>
  );
}
