import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { describeModel, type TriggerPlan } from '@/lib/evals/batch';
import { estimateTriggers } from '@/lib/evals/estimate';
import { changeOf, sameModel } from '@/lib/evals/headline';
import { sum } from '@/lib/evals/statistics';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { EvalsOverview } from '@/lib/server/evals-api';
import { Progress, Unfinished } from './batch-status';
import { ConfusionMatrix } from './confusion-matrix';
import { batchQuery, useEvalsUrl, useRunSettings, useStart } from './evals-data';
import { ChangeBadge, describeResult } from './history-table';
import { withInterval } from './model-table';
import { Blank, Block, SimulatorNotice, Table } from './parts';
import { RunBar } from './run-bar';
import { describeSuite, openSuite } from './suite-list';
import { latestOf, useHistory, useModels } from './use-history';

/** Every skill's last trigger test with one model, and the matrix that they make together. */
export function WorkspaceView({ overview: { suites, listsFirst } }: { overview: EvalsOverview }): ReactNode {
  const [models, start, url, inUse] = [useModels(), useStart(), useEvalsUrl(), useStatus().model];
  const runs = useRunSettings((settings) => settings.runs);
  const { all, running } = useHistory(({ kind }) => kind === 'triggers');
  const model = latestOf(all, inUse)?.model;
  const rows = suites.map((suite) => ({
    suite,
    last: model && all.find((batch) => batch.skill === suite.skill && sameModel(batch.model, model)),
  }));
  const queries = rows.flatMap(({ last }) => (last?.status === 'finished' ? batchQuery<TriggerPlan>(url, last) : []));
  const batches = useQueries({ queries }).flatMap(({ data }) => data ?? []);
  const ready = suites.filter(({ prompts, isOffered }) => prompts > 0 && isOffered);

  if (suites.length === 0)
    return (
      <Blank title="No skill to test yet">
        Add one in the Skills tab. Then measure here whether it loads at the right times, and whether it helps.
      </Blank>
    );
  return (
    <>
      <div className="space-y-3">
        <RunBar
          title="Does each skill load when it should?"
          lead="The model picks a skill by its description alone. Pick a skill to write its tests, or run all that exist."
          action="Run all trigger tests"
          estimate={estimateTriggers(sum(ready.map(({ prompts }) => prompts)), runs, listsFirst)}
          disabled={start.isPending || running.length > 0}
          onRun={() => start.mutate({ kind: 'triggers', skills: ready.map(({ skill }) => skill), models })}
        />
        {inUse === SIMULATOR && (
          <SimulatorNotice>
            The simulator only matches words. Its figures say nothing about what a language model would do.
          </SimulatorNotice>
        )}
        <Progress running={running} />
        {running.length === 0 && <Unfinished batches={rows.flatMap(({ last }) => last ?? [])} />}
      </div>
      <Block title="Skills" hint={model && `The last results from ${describeModel(model)}, with 95% intervals.`}>
        {/* Where room is short, the count of tests goes: the list of suites has it too. */}
        <div className="@max-3xl:[&_tr>:nth-child(2)]:hidden">
          <Table label="Results by skill" head={['Skill', 'Tests', 'Last trigger test', 'Precision', 'Recall']}>
            {rows.map(({ suite, last }) => (
              <tr key={suite.skill}>
                <th scope="row">
                  <Button look="link" className="-ml-1.5" onClick={() => openSuite(suite.skill)}>
                    {suite.skill}
                  </Button>
                </th>
                <td className="whitespace-nowrap text-muted">{describeSuite(suite)}</td>
                <td>
                  <span className="flex min-w-36 flex-wrap items-center gap-x-2">
                    {last ? describeResult(last) : <span className="text-muted">Not run</span>}
                    <ChangeBadge change={last && changeOf(last, all)} />
                  </span>
                </td>
                <td>{last?.headline?.triggers && withInterval(last.headline.triggers.precision)}</td>
                <td>{last?.headline?.triggers && withInterval(last.headline.triggers.recall)}</td>
              </tr>
            ))}
          </Table>
        </div>
      </Block>
      <ConfusionMatrix batches={batches} />
    </>
  );
}
