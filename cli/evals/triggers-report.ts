import { type Batch, describeModel, type TriggerPlan } from '@/lib/evals/batch';
import { describeShare, sum } from '@/lib/evals/statistics';
import { confusionOf, WIDEST_GRID } from '@/lib/evals/triggers/confusion';
import { countEach, describeMisses, type PromptTally, scoreOf, tallyPrompts } from '@/lib/evals/triggers/report';
import { count, oneLine } from '@/lib/trace/format';
import type { JunitCase } from '../junit';
import { paint, plain } from '../terminal';
import { printTable } from './eval-table';

type Triggers = Batch<TriggerPlan>;

const MARKS = {
  passed: ['green', 'pass '],
  failed: ['red', 'FAIL '],
  error: ['yellow', 'ERROR'],
  unfinished: ['dim', '     '],
} as const;

export function triggersJson(batch: Triggers): object {
  const { model, skill } = batch.plan;
  const tallies = tallyPrompts(batch);
  const { precision, recall } = scoreOf(tallies);
  const queries = tallies.map(({ query, should_trigger, runs, triggered, errors, winners, verdict }) => ({
    query,
    should_trigger,
    runs,
    triggered,
    errors,
    winners: Object.fromEntries(winners),
    passed: verdict === 'passed',
  }));
  return { model: model.id, model_host: model.host, skill, queries, precision, recall };
}

export function printTriggers(batch: Triggers, change: string | undefined): void {
  const { skill, model, runs } = batch.plan;
  const tallies = tallyPrompts(batch);
  console.log(`\n${paint('bold', skill)} ${paint('dim', `with ${describeModel(model)}`)}`);
  for (const should of [true, false]) {
    const own = tallies.filter(({ should_trigger }) => should_trigger === should);
    if (own.length > 0) console.log(should ? '  Should load it' : '  Should not load it');
    for (const tally of own) {
      const [colour, mark] = MARKS[tally.verdict];
      const misses = should || tally.errors > 0 ? describeMisses(tally, skill) : '';
      const loads = `${String(tally.triggered).padStart(String(runs).length)} of ${tally.runs}`;
      console.log(
        `    ${paint(colour, mark)} ${loads}  ${plain(oneLine(tally.query))}${misses && paint('dim', `  (${misses})`)}`,
      );
    }
  }
  for (const [error, times] of countEach(tallies.flatMap(errorsOf)))
    console.log(paint('yellow', `  ${count(times, 'error')}: ${error}`));
  const { precision, recall, passed, prompts } = scoreOf(tallies);
  console.log(`  Precision ${describeShare(precision)}\n  Recall    ${describeShare(recall)}`);
  console.log(`${passed} passed, ${prompts - passed} failed${change ? `. ${change}` : ''}`);
}

export function printComparison(batches: readonly Triggers[]): void {
  const rows = batches.map((batch) => {
    const { passed, prompts, precision, recall, errors } = scoreOf(tallyPrompts(batch));
    return [
      batch.plan.skill,
      describeModel(batch.plan.model),
      `${passed} of ${prompts}`,
      describeShare(precision),
      describeShare(recall),
      String(errors),
    ];
  });
  console.log();
  printTable([['Skill', 'Model', 'Passed', 'Precision', 'Recall', 'Errors'], ...rows]);
}

export function printConfusion(batches: readonly Triggers[]): void {
  const { columns, rows } = confusionOf(batches);
  console.log(`\n${paint('bold', 'Which skill won, in runs')}`);
  const isGrid = columns.length <= WIDEST_GRID;
  const lines = rows.map(({ skill, should, cells }) => {
    const named = cells.flatMap(({ runs }, column) => (runs.length > 0 ? `${columns[column]} ${runs.length}` : []));
    return [
      should ? skill : `not ${skill}`,
      ...(isGrid ? cells.map(({ runs }) => String(runs.length || '.')) : [named.join(', ')]),
    ];
  });
  printTable([['Meant for', ...(isGrid ? columns : ['Loaded'])], ...lines]);
  const { passed, prompts } = scoreOf(batches.flatMap((batch) => tallyPrompts(batch)));
  console.log(`\n${passed} passed, ${prompts - passed} failed`);
}

export function junitCases(batch: Triggers): JunitCase[] {
  const { skill, model } = batch.plan;
  return tallyPrompts(batch).map((tally) => {
    const message = [`Loaded in ${tally.triggered} of ${count(tally.runs, 'run')}`, describeMisses(tally, skill)]
      .filter(Boolean)
      .join('; ');
    const kind = tally.verdict === 'error' ? 'error' : 'failure';
    return {
      suite: `${skill} with ${describeModel(model)}`,
      name: `${tally.should_trigger ? 'Should' : 'Should not'} load: ${tally.query}`,
      durationMs: sum(tally.cells.map(({ result }) => result?.durationMs ?? 0)),
      verdict: tally.verdict === 'passed' ? undefined : { kind, message, detail: errorsOf(tally).join('\n') },
    };
  });
}

function errorsOf({ cells }: PromptTally): string[] {
  return cells.flatMap(({ result }) => result?.error ?? []);
}
