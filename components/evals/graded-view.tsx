import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { download } from '@/components/data/download';
import { select, useSelection } from '@/components/data/selection';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { Notice, Pending } from '@/components/ui/states';
import { describeModel, type GradedPlan } from '@/lib/evals/batch';
import { estimateGraded } from '@/lib/evals/estimate';
import { caveatsOf } from '@/lib/evals/graded/report';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { SuiteView } from '@/lib/server/evals-api';
import { baseName } from '@/lib/skills/paths';
import { visible } from '@/lib/trace/visible';
import { Progress, Unfinished } from './batch-status';
import { CaseList } from './case-list';
import { Charts } from './charts';
import { useBatch, useEvalsUrl, useRunSettings, useStart } from './evals-data';
import { HistoryTable, Source } from './history-table';
import { ModelTable } from './model-table';
import { Block, SimulatorNotice } from './parts';
import { RunBar } from './run-bar';
import { formatWhen, latestOf, useHistory, useModels } from './use-history';

export function GradedView({ suite }: { suite: SuiteView }): ReactNode {
  const { skill, graded, earlierVersions, listsFirst } = suite;
  const [models, start, url] = [useModels(), useStart(), useEvalsUrl()];
  const { runs, forceLoad, ...settings } = useRunSettings();
  const chosen = useSelection(({ evalset }) => evalset);
  const [baseline, setBaseline] = useState('');
  const set =
    graded.find(({ file }) => file === chosen) ??
    graded.find(({ cases, problem }) => problem ?? cases.length > 0) ??
    graded[0];
  const { all, running, picked } = useHistory((batch) => batch.skill === skill && batch.file === set?.file);
  const shown = picked ?? latestOf(all, models[0] ?? '');
  const query = useBatch<GradedPlan>(shown);
  if (!set) return null;

  const batch = query.data;
  const against = earlierVersions.find(({ version }) => version === baseline)?.version;
  const judge = settings.judge.trim() || (models[0] ?? '');
  const isStale =
    batch?.plan.version !== suite.version || JSON.stringify(batch?.plan.cases) !== JSON.stringify(set.cases);
  const choices = (
    <>
      {graded.length > 1 && (
        <Select
          aria-label="File"
          value={set.file}
          onChange={({ target }) => select({ evalset: target.value, batch: undefined })}
        >
          {graded.map(({ file }) => (
            <option key={file} value={file}>
              {graded.filter((other) => baseName(other.file) === baseName(file)).length > 1 ? file : baseName(file)}
            </option>
          ))}
        </Select>
      )}
      <Select aria-label="Baseline" value={against ?? ''} onChange={({ target }) => setBaseline(target.value)}>
        <option value="">Against no skill</option>
        {earlierVersions.map(({ version, testedAt }) => (
          <option key={version} value={version}>
            Against version {version.slice(0, 7)}, tested {formatWhen(testedAt)}
          </option>
        ))}
        {earlierVersions.length === 0 && (
          <option disabled>Each version that you test is listed here once you edit it</option>
        )}
      </Select>
    </>
  );
  const save = (
    <Button
      onClick={() => download(`${url}/batches/${shown?.id}/files`, `${skill}-benchmark.zip`)}
      title="grading.json, timing.json and benchmark.json, with each run’s output"
    >
      <Download size={13} /> Download results
    </Button>
  );

  return (
    <>
      <div className="space-y-3">
        <RunBar
          title={skill}
          lead="Each case is played with the skill and against a baseline, and both answers get the same checks."
          action="Run evals"
          estimate={estimateGraded(set.cases, { runs, listsFirst, judge, against })}
          disabled={start.isPending || running.length > 0 || suite.problem !== undefined}
          onRun={() =>
            start.mutate({ kind: 'graded', skills: [skill], models, file: set.file, against, judge, forceLoad })
          }
          choices={choices}
          moreOptions={<GradedOptions />}
        />
        {models[0] === SIMULATOR && (
          <SimulatorNotice>
            The simulator follows fixed rules, so its figures say nothing about a language model. It cannot judge
            statements.
          </SimulatorNotice>
        )}
        <Progress running={running} />
        {shown && <Unfinished batches={[shown]} />}
        {shown && !batch && <Pending query={query} what="the results" />}
      </div>
      {shown && batch && shown.done > 0 && (
        <Block
          title="Results"
          actions={shown.status !== 'running' && save}
          hint={
            <>
              <Source batch={shown} history={all} isStale={isStale} />
              {batch.plan.judge.id !== batch.plan.model.id && ` Judged by ${describeModel(batch.plan.judge)}.`}
              {batch.plan.forceLoad && ' The skill was loaded by force.'}
            </>
          }
        >
          <Charts batch={batch} />
          {caveatsOf(batch).map((caveat) => (
            <Notice key={caveat} tone="warn">
              {visible(caveat)}
            </Notice>
          ))}
        </Block>
      )}
      {shown && <ModelTable shown={shown} history={all} />}
      <CaseList skill={skill} set={set} batch={batch} showsRemoved={shown === picked} />
      <HistoryTable history={all} shown={shown} />
    </>
  );
}

function GradedOptions(): ReactNode {
  const { judge, forceLoad } = useRunSettings();
  return (
    <>
      <Field
        label="Judge"
        hint="The model that judges statements. Empty means the one in use."
        value={judge}
        onChange={({ target }) => useRunSettings.setState({ judge: target.value })}
      />
      <label className="flex gap-2 @xl:col-span-2">
        <input
          type="checkbox"
          checked={forceLoad}
          onChange={({ target }) => useRunSettings.setState({ forceLoad: target.checked })}
          className="mt-0.75 size-3.5 shrink-0 accent-accent"
        />
        <span>
          <span className="font-medium">Force the load</span>{' '}
          <span className="text-muted">to test the instructions apart from the description.</span>
        </span>
      </label>
    </>
  );
}
