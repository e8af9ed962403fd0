// The layout that skill-creator's aggregator and viewer read, with agentskills.io's names for files in its dialect.
import { SIMULATOR } from '../../models/catalogue';
import { safeRelativePath } from '../../skills/paths';
import { formatTrace } from '../../trace/golden';
import { type Batch, describeModel, type GradedPlan, type GradedResult } from '../batch';
import type { Trace } from '../play';
import type { Spread } from '../statistics';
import { promptOf } from './case';
import { observe } from './observed';
import { type ArmSummary, caveatsOf, countChecks, passRateOf, runsOf, summariseArm } from './report';

/** Marks what Skillyard wrote, and may therefore replace. */
export const WRITTEN_BY = { written_by: 'skillyard' };

/** Readers take the delta between the two in alphabetical order. */
function configurationsOf({ against }: GradedPlan): [string, string] {
  return against ? ['new_skill', 'old_skill'] : ['with_skill', 'without_skill'];
}

/** `eval-<id>` for each case, safe as a folder's name and different from the others in any letter case. */
export function caseFolders({ cases }: Pick<GradedPlan, 'cases'>): string[] {
  const taken = new Set<string>();
  return cases.map(({ id }, at) => {
    const name = `eval-${String(id)
      .replace(/[^\p{L}\p{N}_-]/gu, '_')
      .slice(0, 60)}`;
    const folder = taken.has(name.toLowerCase()) ? `${name}.${at + 1}` : name;
    taken.add(name.toLowerCase());
    return folder;
  });
}

export function* resultFiles(
  batch: Batch<GradedPlan>,
  traceOf: (slot: string) => Trace,
): Generator<[path: string, content: string | Uint8Array]> {
  const { plan } = batch;
  const folders = caseFolders(plan);
  for (const [item, graded] of plan.cases.entries()) {
    const metadata = json({ eval_id: graded.id, eval_name: graded.name, prompt: promptOf(graded), ...WRITTEN_BY });
    yield [`${folders[item]}/eval_metadata.json`, metadata];
    for (const [arm, configuration] of configurationsOf(plan).entries()) {
      // The viewer looks for it one level above a run.
      yield [`${folders[item]}/${configuration}/eval_metadata.json`, metadata];
      for (const { slot, number, result } of runsOf(batch, arm, item)) {
        const folder = `${folders[item]}/${configuration}/run-${number}`;
        const trace = traceOf(slot);
        const { answer, files } = observe(trace);
        yield [`${folder}/grading.json`, json(gradingOf(result, plan))];
        yield [`${folder}/timing.json`, json(timingOf(result))];
        yield [`${folder}/trace.json`, formatTrace(trace.entries, trace.initialState)];
        const answerFile = files.some(({ path }) => path === 'answer.md') ? 'answer-in-chat.md' : 'answer.md';
        yield [`${folder}/outputs/${answerFile}`, `${answer}\n`];
        for (const { path, hash } of files) {
          const [inside, bytes] = [safeRelativePath(path), trace.blobs.get(hash)];
          if (inside && bytes) yield [`${folder}/outputs/${inside}`, bytes];
        }
      }
    }
  }
  yield ['benchmark.json', json(benchmarkOf(batch))];
}

/** Readers expect true or false, so a check without a verdict says so in a key of its own and in its evidence. */
function itemsOf({ verdicts }: GradedResult): object[] {
  return verdicts.map(({ text, passed, evidence }) =>
    passed === null
      ? { text, passed: false, judged: false, evidence: `Not judged. ${evidence}` }
      : { text, passed, evidence },
  );
}

function summaryOf(result: GradedResult): object {
  return { ...countChecks(result.verdicts), pass_rate: rounded(passRateOf(result)) };
}

function gradingOf(result: GradedResult, { dialect }: GradedPlan): object {
  const items = itemsOf(result);
  return {
    expectations: items,
    ...(dialect === 'agentskills' && { assertion_results: items }),
    summary: summaryOf(result),
    execution_metrics: { total_tool_calls: result.toolCalls, errors_encountered: errorsOf(result) },
    error: result.error,
  };
}

function timingOf({ tokens, tokensEstimated, durationMs }: GradedResult): object {
  return {
    total_tokens: tokens,
    tokens_estimated: tokensEstimated || undefined,
    duration_ms: durationMs,
    total_duration_seconds: durationMs / 1000,
  };
}

export function benchmarkOf(batch: Batch<GradedPlan>): object {
  const { plan } = batch;
  const configurations = configurationsOf(plan);
  const [own, baseline] = [summariseArm(batch, 0), summariseArm(batch, 1)];
  const delta = (key: 'passRate' | 'seconds' | 'tokens', digits: number): number | string => {
    const value = rounded(own[key].mean - baseline[key].mean);
    return plan.dialect === 'agentskills' ? value : `${value < 0 ? '' : '+'}${value.toFixed(digits)}`;
  };
  const isUsualModel = plan.model.id !== SIMULATOR && !plan.model.host;
  return {
    metadata: {
      skill_name: plan.skill,
      skill_version: plan.version,
      baseline_version: plan.against,
      executor_model: plan.model.id,
      analyzer_model: plan.judge.id,
      timestamp: new Date(batch.startedAt).toISOString(),
      evals_run: plan.cases.map(({ id }) => id),
      runs_per_configuration: plan.runs,
      ...WRITTEN_BY,
    },
    runs: configurations.flatMap((configuration, arm) =>
      runsOf(batch, arm).map(({ item, number, result }) => ({
        eval_id: plan.cases[item]?.id,
        eval_name: plan.cases[item]?.name,
        configuration,
        run_number: number,
        result: {
          ...summaryOf(result),
          time_seconds: result.durationMs / 1000,
          tokens: result.tokens,
          tool_calls: result.toolCalls,
          errors: errorsOf(result),
        },
        expectations: itemsOf(result),
      })),
    ),
    run_summary: {
      [configurations[0]]: spreadsOf(own),
      [configurations[1]]: spreadsOf(baseline),
      delta: { pass_rate: delta('passRate', 2), time_seconds: delta('seconds', 1), tokens: delta('tokens', 0) },
    },
    notes: [
      ...(isUsualModel ? [] : [`These figures come from ${describeModel(plan.model)}.`]),
      ...(batch.status === 'finished' ? [] : ['The runs were stopped before all had ended.']),
      ...(plan.forceLoad ? ['The skill was loaded by force, not by the model.'] : []),
      ...(own.tokensEstimated ? ['The model reported no token counts, so they are estimates.'] : []),
      ...caveatsOf(batch),
    ],
  };
}

function spreadsOf({ passRate, seconds, tokens }: ArmSummary): object {
  const round = (spread: Spread): object =>
    Object.fromEntries(Object.entries(spread).map(([key, value]) => [key, rounded(value)]));
  return { pass_rate: round(passRate), time_seconds: round(seconds), tokens: round(tokens) };
}

function errorsOf({ toolErrors, error }: GradedResult): number {
  return toolErrors + (error ? 1 : 0);
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
