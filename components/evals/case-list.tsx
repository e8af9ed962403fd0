import clsx from 'clsx';
import { ChevronRight, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { Batch, GradedPlan } from '@/lib/evals/batch';
import { describeCheck, type GradedCase, promptOf } from '@/lib/evals/graded/case';
import { armLabels, describeCounts, hasPassRate, summariseArm } from '@/lib/evals/graded/report';
import type { SuiteView } from '@/lib/server/evals-api';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { CaseDialog } from './case-dialog';
import { Blank, Block, useFirst } from './parts';
import { SideBySide } from './side-by-side';

interface CaseListProps {
  skill: string;
  set: SuiteView['graded'][number];
  batch: Batch<GradedPlan> | undefined;
  /** Whether to list the batch's cases that the file no longer has in that form. */
  showsRemoved: boolean;
}

export function CaseList({ skill, set, batch, showsRemoved }: CaseListProps): ReactNode {
  const [editing, setEditing] = useState<{ at: number; graded: GradedCase } | 'new'>();
  const open = useSelection((selection) => selection.case);
  const played = batch?.plan.cases ?? [];
  const items = new Map(played.map((graded, item) => [JSON.stringify(graded), item]));
  const current = set.cases.map((graded, at) => ({
    key: String(graded.id),
    graded,
    at,
    item: items.get(JSON.stringify(graded)),
  }));
  const removed = played.flatMap((graded, item) =>
    showsRemoved && !current.some((row) => row.item === item)
      ? { key: `was ${graded.id}`, graded, at: undefined, item }
      : [],
  );
  const [rows, more] = useFirst([...current, ...removed], 50);
  const isEditable = set.dialect !== 'adk' && !set.problem;
  const add = isEditable && (
    <Button onClick={() => setEditing('new')}>
      <Plus size={13} /> Add a case
    </Button>
  );

  return (
    <Block
      title="Cases"
      hint={`In ${set.file}${batch ? '. The figures count checks passed, over all runs.' : ''}`}
      actions={add}
    >
      {set.problem && (
        <Notice tone="bad" role="alert">
          {set.problem}
        </Notice>
      )}
      {set.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {!set.problem && rows.length === 0 && (
        <Blank title="No cases yet">
          A case is a real task for this skill, with checks that a good answer passes. Two or three are enough to start.
        </Blank>
      )}
      {rows.length > 0 && (
        <ul className="divide-y overflow-hidden rounded-lg border">
          {rows.map(({ key, graded, at, item }) => (
            <li key={key}>
              <div className="flex items-start pr-1.5 hover:bg-panel">
                <button
                  type="button"
                  aria-expanded={open === key}
                  onClick={() => select({ case: open === key ? undefined : key })}
                  className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1 px-2.5 py-2 text-left"
                >
                  <span className="flex min-w-0 flex-1 basis-64 gap-1.5 wrap-anywhere">
                    <ChevronRight size={13} className={clsx('mt-1 shrink-0 text-muted', open === key && 'rotate-90')} />
                    {visible(graded.name)}
                    {at === undefined && <Badge tone="muted">as it was</Badge>}
                  </span>
                  {batch && item !== undefined ? (
                    <Counts batch={batch} item={item} />
                  ) : (
                    <span className="text-muted text-xs">
                      {count(graded.checks.length + graded.expectations.length, 'check')}, not run
                    </span>
                  )}
                </button>
                {isEditable && at !== undefined && (
                  <IconButton
                    icon={Pencil}
                    label={`Edit case ${graded.id}`}
                    className="mt-1"
                    onClick={() => setEditing({ at, graded })}
                  />
                )}
              </div>
              {open === key && (
                <div className="space-y-3 px-3.5 pt-1.5 pb-3.5">
                  <Task graded={graded} showsChecks={item === undefined} />
                  {batch && item !== undefined && <SideBySide batch={batch} item={item} />}
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
      {more}
      {editing && (
        <CaseDialog
          skill={skill}
          existing={editing === 'new' ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Block>
  );
}

function Counts({ batch, item }: { batch: Batch<GradedPlan>; item: number }): ReactNode {
  return armLabels(batch.plan).map((label, arm) => {
    const summary = summariseArm(batch, arm, item);
    const { passed, failed, total, errors, runs } = summary;
    const tone =
      errors > 0
        ? 'warn'
        : arm === 1 || !hasPassRate(summary)
          ? 'muted'
          : failed > 0
            ? 'bad'
            : passed < total
              ? 'warn'
              : 'good';
    const words =
      errors > 0
        ? count(errors, 'error')
        : hasPassRate(summary)
          ? `${passed} of ${total}`
          : runs === 0 || total === 0
            ? '–'
            : 'not judged';
    return (
      <span key={label} className="flex items-center gap-1.5 text-muted text-xs">
        {label}
        <Badge tone={tone} title={describeCounts(summary)} className="min-w-14 tabular-nums">
          {words}
        </Badge>
      </span>
    );
  });
}

function Task({ graded, showsChecks }: { graded: GradedCase; showsChecks: boolean }): ReactNode {
  const prompt = promptOf(graded);
  const facts = [
    ['Prompt', prompt !== graded.name && prompt],
    ['Files', graded.files.join(', ')],
    ['Expected', graded.expectedOutput],
    ['Checks', showsChecks && [...graded.checks.map(describeCheck), ...graded.expectations].join('\n')],
  ] as const;
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1">
      {facts.map(
        ([title, text]) =>
          text && (
            <div key={title} className="contents">
              <dt className="text-muted">{title}</dt>
              <dd className="whitespace-pre-wrap wrap-anywhere">{visible(text)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
