import { type ReactNode, useMemo } from 'react';
import { Pending } from '@/components/ui/states';
import type { TriggerPlan } from '@/lib/evals/batch';
import { estimateTriggers } from '@/lib/evals/estimate';
import { batchBefore } from '@/lib/evals/headline';
import { scoreOf, tallyPrompts } from '@/lib/evals/triggers/report';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { SuiteView } from '@/lib/server/evals-api';
import { Progress, Unfinished } from './batch-status';
import { ConfusionMatrix } from './confusion-matrix';
import { DescriptionBox, useDescriptionDraft } from './description-box';
import { useBatch, useRunSettings, useStart } from './evals-data';
import { HistoryTable, Source } from './history-table';
import { ModelTable } from './model-table';
import { Block, SimulatorNotice } from './parts';
import { PromptTable } from './prompt-table';
import { Rewrites } from './rewrites';
import { RunBar } from './run-bar';
import { ScoreTiles } from './score-tiles';
import { latestOf, useHistory, useModels } from './use-history';
import { useWordMatch } from './use-word-match';

export function TriggersView({ suite }: { suite: SuiteView }): ReactNode {
  const { skill, triggerSet } = suite;
  const [models, start] = [useModels(), useStart()];
  const runs = useRunSettings((settings) => settings.runs);
  const { all, running, picked } = useHistory((batch) => batch.skill === skill && batch.kind !== 'graded');
  const tests = all.filter(({ kind }) => kind === 'triggers');
  const shown = picked?.kind === 'triggers' ? picked : latestOf(tests, models[0] ?? '');
  const rewrite = [picked, ...running].find((batch) => batch?.kind === 'rewrite');
  const query = useBatch<TriggerPlan>(shown);
  const before = useBatch<TriggerPlan>(shown?.headline && batchBefore(shown, tests)).data;
  const batch = query.data;
  const tallies = useMemo(() => (batch ? tallyPrompts(batch) : []), [batch]);
  const [draft, setDraft] = useDescriptionDraft(skill);
  const matches = useWordMatch(skill, draft ?? suite.description, triggerSet.queries);
  const isStale =
    batch?.plan.description !== suite.description ||
    JSON.stringify(batch.plan.queries) !== JSON.stringify(triggerSet.queries);
  const isBusy = start.isPending || running.length > 0 || suite.problem !== undefined;

  return (
    <>
      <div className="space-y-3">
        <RunBar
          title={skill}
          lead="Each prompt is played in a new chat, with the other skills on offer too, to see whether the model loads this one."
          action="Run trigger test"
          estimate={estimateTriggers(triggerSet.queries.length, runs, suite.listsFirst)}
          disabled={isBusy}
          onRun={() => start.mutate({ kind: 'triggers', skills: [skill], models })}
        />
        {models[0] === SIMULATOR && (
          <SimulatorNotice>
            The simulator only matches words, so its figures say nothing about a language model. It cannot draft prompts
            or rewrite a description.
          </SimulatorNotice>
        )}
        <Progress running={running.filter(({ kind }) => kind === 'triggers')} />
        {shown && (
          <Unfinished batches={[shown]} error={Object.values(batch?.results ?? {}).find(({ error }) => error)?.error} />
        )}
        {shown && !batch && <Pending query={query} what="the results" />}
      </div>
      {shown && batch && (
        <Block title="Results" hint={<Source batch={shown} history={tests} isStale={isStale} />}>
          <ScoreTiles score={scoreOf(tallies)} />
        </Block>
      )}
      {shown && <ModelTable shown={shown} history={tests} />}
      <DescriptionBox suite={suite} draft={draft} onDraft={setDraft} matches={matches} isBusy={isBusy} />
      {rewrite && <Rewrites suite={suite} summary={rewrite} />}
      <PromptTable
        suite={suite}
        matches={matches.prompts}
        batch={batch}
        tallies={tallies}
        before={before}
        showsRemoved={shown === picked}
      />
      {batch && <ConfusionMatrix batches={[batch]} />}
      <HistoryTable history={all} shown={picked ?? shown} />
    </>
  );
}
