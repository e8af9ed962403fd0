import { type Batch, describeModel, type GradedPlan } from '@/lib/evals/batch';
import { armLabels, caveatsOf, describeArm, describeCounts, runsOf, summariseArm } from '@/lib/evals/graded/report';
import { sum } from '@/lib/evals/statistics';
import { oneLine } from '@/lib/trace/format';
import type { JunitCase } from '../junit';
import { paint, plain } from '../terminal';
import { printTable } from './eval-table';

type Graded = Batch<GradedPlan>;

const FIGURES = ['Pass rate', 'Tokens', 'Time'];

export function printGraded(batch: Graded, change: string | undefined): void {
  const { plan } = batch;
  const labels = armLabels(plan);
  const judge = plan.judge.id === plan.model.id ? '' : `, judged by ${describeModel(plan.judge)}`;
  console.log(`\n${paint('bold', plan.skill)} ${paint('dim', `with ${describeModel(plan.model)}${judge}`)}`);
  for (const [item, { id, name }] of plan.cases.entries()) {
    console.log(plain(`  ${oneLine(id === name ? name : `${id}: ${name}`)}`));
    printTable(labels.map((label, arm) => ['', label, describeCounts(summariseArm(batch, arm, item))]));
    for (const failure of failuresOf(batch, item)) console.log(paint('red', `    FAIL ${failure}`));
  }
  console.log();
  printTable([
    ['Mean ± deviation', ...FIGURES],
    ...labels.map((label, arm) => [label, ...describeArm(summariseArm(batch, arm))]),
  ]);
  for (const caveat of caveatsOf(batch)) console.log(paint('yellow', `  ${caveat}`));
  console.log(`${describeCounts(summariseArm(batch, 0))}${change ? `. ${change}` : ''}`);
}

export function printComparison(batches: readonly Graded[]): void {
  const rows = batches.flatMap((batch) =>
    armLabels(batch.plan).map((label, arm) => {
      const summary = summariseArm(batch, arm);
      return [describeModel(batch.plan.model), label, ...describeArm(summary), String(summary.errors)];
    }),
  );
  console.log();
  printTable([['Model', '', ...FIGURES, 'Errors'], ...rows]);
}

/** One for each case. What the baseline fails is no finding, but a run of it that broke off is. */
export function junitCases(batch: Graded): JunitCase[] {
  const { skill, model, cases, file } = batch.plan;
  return cases.map(({ id, name }, item) => {
    const results = [0, 1].flatMap((arm) => runsOf(batch, arm, item).map(({ result }) => result));
    const own = summariseArm(batch, 0, item);
    const [message, error] = [describeCounts(own), results.find((result) => result.error)?.error];
    let verdict: JunitCase['verdict'];
    if (error) verdict = { kind: 'error', message: error };
    else if (own.failed > 0) verdict = { kind: 'failure', message, detail: failuresOf(batch, item).join('\n') };
    else if (own.unjudged > 0) verdict = { kind: 'error', message };
    else if (own.total === 0) verdict = { kind: 'skipped', message };
    const durationMs = sum(results.map((result) => result.durationMs));
    return { suite: `${skill} with ${describeModel(model)}`, name: `${id}: ${name}`, file, durationMs, verdict };
  });
}

/** Each check that failed with the skill, once. */
function failuresOf(batch: Graded, item: number): string[] {
  const failed = runsOf(batch, 0, item).flatMap(({ result }) =>
    result.verdicts.filter(({ passed }) => passed === false),
  );
  return [...new Map(failed.map(({ text, evidence }) => [text, `${oneLine(text)}: ${evidence}`])).values()];
}
