import clsx from 'clsx';
import { diffWords } from 'diff';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { select } from '@/components/data/selection';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice, Pending } from '@/components/ui/states';
import { describeModel, type RewritePlan } from '@/lib/evals/batch';
import type { BatchSummary } from '@/lib/evals/headline';
import { percent } from '@/lib/evals/statistics';
import { bestCandidate, type Candidate, candidatesOf, describeOutcome } from '@/lib/evals/triggers/rewrite-report';
import type { SuiteView } from '@/lib/server/evals-api';
import { count, oneLine } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { Progress, Unfinished } from './batch-status';
import { useBatch, useEditSuite } from './evals-data';
import { Block } from './parts';
import { RunCells } from './run-cells';

export function Rewrites({ suite, summary }: { suite: SuiteView; summary: BatchSummary }): ReactNode {
  const query = useBatch<RewritePlan>(summary);
  const edit = useEditSuite(suite.skill);
  if (!query.data) return <Pending query={query} what="the rewrites" />;
  const { id, plan, status } = query.data;
  const candidates = candidatesOf(query.data);
  const [old, ...proposals] = candidates;
  const best = status === 'finished' ? bestCandidate(candidates) : undefined;
  const isEdited = !candidates.some(({ description }) => description === suite.description);
  const accept = ({ description }: Candidate): void =>
    edit.mutate({ description, was: suite.description }, { onSuccess: () => toast('The description is saved.') });
  const close = status !== 'running' && <Button onClick={() => select({ batch: undefined })}>Close</Button>;

  return (
    <Block
      title="Rewrites"
      hint={`From ${describeModel(plan.model)}. It never saw the ${count(plan.heldOut.length, 'held-out prompt')}.`}
      actions={close}
    >
      {summary.status === 'running' && <Progress running={[summary]} />}
      <Unfinished batches={[summary]} />
      {status === 'finished' && <p role="status">{describeOutcome(candidates)}</p>}
      {isEdited && (
        <Notice tone="warn">The description has been edited since. Accepting a rewrite replaces that edit.</Notice>
      )}
      {old &&
        proposals.map((candidate) => (
          <article
            key={candidate.arm}
            aria-label={`Rewrite ${candidate.arm}`}
            className={clsx('space-y-2.5 rounded-lg border p-3.5', candidate === best && 'border-accent')}
          >
            <div className="flex min-h-8 items-center gap-2">
              <h4 className="font-semibold">Rewrite {candidate.arm}</h4>
              {candidate === best && <Badge tone="good">best held out</Badge>}
              <span className="flex-1" />
              {candidate.description === suite.description ? (
                <Badge tone="accent">in use</Badge>
              ) : (
                <Button
                  look={candidate === best ? 'primary' : 'plain'}
                  disabled={!candidate.isComplete || edit.isPending}
                  onClick={() => accept(candidate)}
                >
                  Accept
                </Button>
              )}
            </div>
            <WordDiff before={old.description} after={candidate.description} />
            {candidate.isComplete && <Scores old={old} candidate={candidate} />}
            <Disclosure summary={<span className="text-muted">Each prompt</span>}>
              {(['heldOut', 'training'] as const).flatMap((split) =>
                candidate[split].map((tally) => (
                  <div key={tally.cells[0]?.slot} className="flex flex-wrap items-start gap-x-2 pl-5">
                    <Badge tone="muted" className="mt-0.5 w-16">
                      {split === 'heldOut' ? 'held out' : 'training'}
                    </Badge>
                    <span className="min-w-0 flex-1 basis-48 wrap-anywhere">
                      {oneLine(tally.query)}{' '}
                      <span className="text-muted text-xs">
                        {tally.should_trigger ? 'should load' : 'should not load'}
                      </span>
                    </span>
                    <div className="w-56">
                      <RunCells batch={id} skill={plan.skill} tally={tally} />
                    </div>
                  </div>
                )),
              )}
            </Disclosure>
          </article>
        ))}
    </Block>
  );
}

function Scores({ old, candidate }: { old: Candidate; candidate: Candidate }): ReactNode {
  const splits = [
    ['Held out', old.heldOutScore.right, candidate.heldOutScore.right],
    ['Training', old.trainingScore.right, candidate.trainingScore.right],
  ] as const;
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-2 tabular-nums">
      {splits.map(([title, before, after]) => (
        <div key={title}>
          <dt className="text-muted text-xs">{title}, runs that went right</dt>
          <dd>
            {before.k} of {before.n} →{' '}
            <strong
              className={clsx('font-semibold', after.k > before.k && 'text-good', after.k < before.k && 'text-bad')}
            >
              {after.k} of {after.n}
            </strong>{' '}
            <span className="text-muted text-xs">
              (95% interval {percent(after.low)} to {percent(after.high)})
            </span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const changes = diffWords(before, after);
  const kept = changes.filter(({ added, removed }) => !added && !removed).map(({ value }) => value);
  // Where little is left of the old text, the stray words in common only make the new one hard to read.
  const pieces =
    kept.join('').length > after.length / 3
      ? changes
      : [
          { value: `${before}\n`, removed: true, added: false },
          { value: after, added: true, removed: false },
        ];
  return (
    <p className="whitespace-pre-wrap text-base wrap-anywhere">
      {pieces.map(({ value, added, removed }, index) => {
        const key = `${index} ${value}`;
        if (added)
          return (
            <ins key={key} className="rounded-sm bg-good/15 no-underline">
              {visible(value)}
            </ins>
          );
        return removed ? (
          <del key={key} className="mr-1 rounded-sm bg-bad/10 text-muted">
            {visible(value)}
          </del>
        ) : (
          visible(value)
        );
      })}
    </p>
  );
}
