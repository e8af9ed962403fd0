import { Check, CircleHelp, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Markdown } from '@/components/chat/markdown';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import { type Batch, type GradedPlan, type GradedResult, slotOf, upTo } from '@/lib/evals/batch';
import type { Verdict } from '@/lib/evals/graded/case';
import { armLabels } from '@/lib/evals/graded/report';
import { count, formatDuration } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { useOpenRun } from './evals-data';

/** One run of a case in both arms: the answer, then each check with its evidence. */
export function SideBySide({ batch, item }: { batch: Batch<GradedPlan>; item: number }): ReactNode {
  const { plan, results } = batch;
  const [picked, setPicked] = useState(0);
  const run = Math.min(picked, plan.runs - 1);
  const openRun = useOpenRun();
  return (
    <>
      {plan.runs > 1 && (
        <div className="flex flex-wrap gap-1">
          {upTo(plan.runs).map((each) => (
            <Button
              key={each}
              look="quiet"
              aria-pressed={each === run}
              onClick={() => setPicked(each)}
              className="aria-pressed:bg-selected! aria-pressed:text-accent!"
            >
              Run {each + 1}
            </Button>
          ))}
        </div>
      )}
      <div className="grid gap-3 @xl:grid-cols-2">
        {armLabels(plan).map((label, arm) => {
          const slot = slotOf(arm, item, run);
          const result = results[slot];
          return (
            <article
              key={label}
              aria-label={label}
              className="row-span-3 grid min-w-0 grid-rows-subgrid gap-0 rounded-lg border"
            >
              <div className="flex flex-wrap items-center gap-x-2 rounded-t-lg border-b bg-panel py-1 pr-1.5 pl-3">
                <h4 className="font-medium">{label}</h4>
                {result && !result.skillLoaded && (arm === 0 || plan.against) && <Badge tone="warn">not loaded</Badge>}
                <span className="flex-1 whitespace-nowrap text-muted text-xs @max-3xl:order-last @max-3xl:basis-full">
                  {result &&
                    `${result.tokensEstimated ? '≈ ' : ''}${count(result.tokens, 'token')} · ${formatDuration(result.durationMs)}`}
                </span>
                {result && (
                  <Button look="link" className="ml-auto" onClick={() => openRun({ batch: batch.id, slot })}>
                    Open trace
                  </Button>
                )}
              </div>
              {result ? (
                <Output label={label} result={result} />
              ) : (
                <p className="p-3 text-muted">This run has not ended.</p>
              )}
            </article>
          );
        })}
      </div>
    </>
  );
}

function Output({
  label,
  result: { answer, error, files, verdicts },
}: {
  label: string;
  result: GradedResult;
}): ReactNode {
  return (
    <>
      <ScrollBox label={`Answer: ${label}`} className="max-h-80 min-w-0 space-y-2 p-3">
        {answer && <Markdown text={answer} />}
        {error && <Notice tone="bad">{visible(error)}</Notice>}
        {files.length > 0 && <p className="text-muted text-xs wrap-anywhere">Made {visible(files.join(', '))}</p>}
      </ScrollBox>
      {verdicts.length > 0 && (
        <ul className="space-y-2 border-t p-3">
          {verdicts.map((verdict, index) => (
            <VerdictLine key={`${index} ${verdict.text}`} verdict={verdict} />
          ))}
        </ul>
      )}
    </>
  );
}

function VerdictLine({ verdict: { text, passed, evidence, by } }: { verdict: Verdict }): ReactNode {
  const [Icon, tone, word] =
    passed === null
      ? [CircleHelp, 'text-warn', 'Not judged']
      : passed
        ? [Check, 'text-good', 'Passed']
        : [X, 'text-bad', 'Failed'];
  return (
    <li className="flex gap-2">
      <Icon size={14} className={`mt-0.75 shrink-0 ${tone}`} />
      <div className="min-w-0 wrap-anywhere">
        {visible(text)}
        <p className="text-muted text-xs">
          <span className={`font-medium ${tone}`}>
            {word}
            {passed !== null && by === 'model' && ', says the judge'}.
          </span>{' '}
          {visible(evidence)}
        </p>
      </div>
    </li>
  );
}
