import { type ReactNode, useState } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { useStatus } from '@/components/data/workspace';
import { Badge } from '@/components/ui/badge';
import { columnCount } from '@/components/ui/screen-size';
import { Pending, Spinner } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import { describeModel } from '@/lib/evals/batch';
import type { EvalsOverview } from '@/lib/server/evals-api';
import { count, formatNumber } from '@/lib/trace/format';
import { useBatchList, useOverview } from './evals-data';
import { latestOf } from './use-history';

/** No skill's name has a space. */
const ALL = 'all skills';

export function openSuite(suite: string | undefined): void {
  select({ suite, batch: undefined, front: undefined, ...(columnCount() === 1 && { pane: undefined }) });
}

export function SuiteList(): ReactNode {
  const overview = useOverview();
  const selected = useSelection(({ suite }) => suite) ?? ALL;
  const [cursor, setCursor] = useState(selected);
  if (!overview.data) return <Pending query={overview} what="the evals" className="m-3" />;
  const rows = [{ key: ALL, suite: undefined }, ...overview.data.suites.map((suite) => ({ key: suite.skill, suite }))];
  return (
    <div className="flex min-h-0 flex-1 flex-col pt-1.5">
      <Tree
        label="Suites"
        rows={rows}
        rowHeight={50}
        cursor={cursor}
        selected={selected}
        onCursor={({ key }) => setCursor(key)}
        onOpen={({ suite }) => openSuite(suite?.skill)}
      >
        {({ suite }) => (
          <div className="flex h-12.5 min-w-0 flex-1 items-center gap-2 px-3.5">
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{suite?.skill ?? 'All skills'}</p>
              <p className="truncate text-muted text-xs">
                {suite ? describeSuite(suite) : 'Which skill wins each prompt'}
              </p>
            </div>
            {suite && <Standing suite={suite} />}
          </div>
        )}
      </Tree>
    </div>
  );
}

type Suite = EvalsOverview['suites'][number];

export function describeSuite({ prompts, cases }: Suite): string {
  return prompts + cases === 0 ? 'No tests yet' : `${count(prompts, 'prompt')} · ${count(cases, 'eval')}`;
}

function Standing({ suite }: { suite: Suite }): ReactNode {
  const { model } = useStatus();
  const { batches = [], queued = [] } = useBatchList().data ?? {};
  const own = batches.filter(({ skill }) => skill === suite.skill);
  const next = own.findLast(({ status }) => status === 'running');
  if (next && queued.includes(next.id)) return <Badge tone="muted">waiting</Badge>;
  if (next) {
    return (
      <Badge tone="accent" className="gap-1">
        <Spinner /> running
      </Badge>
    );
  }
  if (suite.hasProblem) return <Badge tone="bad">bad file</Badge>;
  if (!suite.isOffered) return <Badge tone="muted">not offered</Badge>;
  // A bare figure stands for the model in the top bar, so another model's is left out.
  const last = latestOf(
    own.filter((batch) => batch.kind === 'triggers' && batch.model.id === model),
    model,
  );
  const score = last?.headline?.triggers;
  if (!last || !score) return null;
  return (
    <Badge
      tone={score.passed === score.prompts ? 'good' : 'bad'}
      title={`Prompts that passed the last trigger test with ${describeModel(last.model)}`}
    >
      {formatNumber(score.passed)} of {formatNumber(score.prompts)}
    </Badge>
  );
}
