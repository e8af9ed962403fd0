import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { request } from '@/components/data/http';
import { openTest, useSelection } from '@/components/data/selection';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Empty, Pending } from '@/components/ui/states';
import { Switch } from '@/components/ui/switch';
import { Tree } from '@/components/ui/tree';
import { formatDuration } from '@/lib/trace/format';
import { CoverageBar } from './coverage-bar';
import { OpenTraceButton } from './open-traces';
import { testName, useRunTests, useTests, useTestsUrl } from './use-tests';
import { StatusMark } from './verdict';

export function TestList(): ReactNode {
  const query = useTests();
  const selected = useSelection(({ test }) => test);
  const [cursor, setCursor] = useState(selected);
  const run = useRunTests();
  const rows = useMemo(() => query.data?.tests.map((test) => ({ key: test.id, test })) ?? [], [query.data]);
  if (!query.data) return <Pending query={query} what="the tests" className="m-3" />;

  return (
    <>
      <div className="flex items-center justify-between gap-2 pt-2.5 pr-2 pb-1.5 pl-3">
        <Button disabled={rows.length === 0} onClick={() => run.mutate(undefined)}>
          Run all
        </Button>
        <ReplayOnSave on={query.data.replayOnSave} />
      </div>
      {rows.length === 0 ? (
        <Empty title="No tests yet">
          When a chat goes as it should, press “Save as test”. It then replays after every edit, with no model.
        </Empty>
      ) : (
        <Tree
          label="Tests"
          rows={rows}
          rowHeight={30}
          cursor={cursor}
          selected={selected}
          onCursor={({ key }) => setCursor(key)}
          onOpen={({ key }) => openTest(key)}
        >
          {({ test }) => (
            <div className="flex h-7.5 items-center gap-2 px-3.5">
              <StatusMark test={test} />
              <span title={test.id} className="min-w-0 flex-1 truncate">
                {testName(test.id)}
              </span>
              {!!test.durationMs && (
                <span className="shrink-0 text-muted text-xs tabular-nums">{formatDuration(test.durationMs)}</span>
              )}
            </div>
          )}
        </Tree>
      )}
      {rows.length > 0 && <CoverageBar />}
      <OpenTraceButton className="m-3 mt-0 shrink-0" />
    </>
  );
}

function ReplayOnSave({ on }: { on: boolean }): ReactNode {
  const url = useTestsUrl();
  const unsafe = useStatus().sandbox.kind === 'local';
  const set = useMutation({
    mutationFn: (replayOnSave: boolean) => request(url, { method: 'PATCH', body: { replayOnSave } }),
  });
  if (unsafe) return <span className="pr-1 text-muted text-xs">No sandbox, so no replay on save</span>;
  return (
    <span className="flex items-center gap-0.5 text-muted">
      <label htmlFor="replay-on-save">Replay on save</label>
      <Switch id="replay-on-save" on={on} onClick={() => set.mutate(!on)} />
    </span>
  );
}
