import type { ReactNode } from 'react';
import { useRun, useSourceOf } from '@/components/data/run';
import { openFile } from '@/components/data/selection';
import { RunAgainButton } from '@/components/script-run/run-buttons';
import { useShowsReplay } from '@/components/tests/use-tests';
import { toneOf } from '@/components/timeline/step-words';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/code';
import { MANUAL } from '@/lib/models/catalogue';
import { baseName } from '@/lib/skills/paths';
import { formatDuration, formatNumber } from '@/lib/trace/format';
import type { Entry } from '@/lib/trace/notes';
import type { Step } from '@/lib/trace/step';
import { FileList } from './file-list';
import { OUTCOMES, scriptFacts } from './outcome';
import { StepDetail } from './step-detail';

function joined(facts: unknown[]): string {
  return facts.filter((fact) => typeof fact === 'string').join(' · ');
}

function factsOf({ forced, response, notes, durationMs }: Step, entry: Entry): string {
  return joined([
    forced && 'forced, not chosen by the model',
    response?.error_code,
    ...scriptFacts(notes?.script),
    durationMs !== undefined && formatDuration(durationMs),
    entry.notes.turn && `sent to ${entry.notes.turn.model === MANUAL ? 'you, as the model' : entry.notes.turn.model}`,
  ]);
}

/** The counts are the provider's own, and so are no estimates. */
function modelFactsOf({ event, notes }: Entry): string {
  const { promptTokenCount, candidatesTokenCount = 0, cachedContentTokenCount } = event.usageMetadata ?? {};
  return joined([
    event.modelVersion,
    notes.request && formatDuration(notes.request.durationMs),
    promptTokenCount &&
      `counted ${formatNumber(promptTokenCount)} tokens in, ${formatNumber(candidatesTokenCount)} out`,
    cachedContentTokenCount && `${formatNumber(cachedContentTokenCount)} cached`,
  ]);
}

export function ResultTab({ step }: { step: Step }): ReactNode {
  const isReplay = useShowsReplay();
  const entry = useRun().entries[step.entryIndex];
  const source = useSourceOf()(step);
  const { label, tone } = step.kind === 'call' ? OUTCOMES[step.outcome] : { label: step.name, tone: toneOf(step) };
  const modelFacts = entry && modelFactsOf(entry);
  const files = step.notes?.files ?? [];
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Badge tone={tone}>{label}</Badge>
        <p className="min-w-0 flex-1 basis-56 text-muted text-xs">{entry && factsOf(step, entry)}</p>
        <div className="flex max-w-full flex-wrap items-center gap-x-4 empty:hidden">
          <RunAgainButton step={step} isReplay={isReplay} />
          {source && (
            <Button look="link" className="-mx-1.5 max-w-full" onClick={() => openFile(source.skill, source.file)}>
              <span className="truncate">Open {baseName(source.file)}</span>
            </Button>
          )}
        </div>
      </div>
      <StepDetail step={step} />
      {files.length > 0 && (
        <Section title="Files made">
          <FileList files={files} />
        </Section>
      )}
      {modelFacts && !isReplay && (
        <Section title="The model call behind this step">
          <p className="text-muted text-xs">{modelFacts}</p>
        </Section>
      )}
    </div>
  );
}
