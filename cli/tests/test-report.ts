import { basename, dirname } from 'node:path';
import { mayFail, type TestResult, tallyOf } from '@/lib/evals/goldens/result';
import { diffRows, type Line } from '@/lib/trace/diff-rows';
import { type Difference, type FieldChange, fieldText } from '@/lib/trace/difference';
import { count, formatDuration } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import type { JunitCase } from '../junit';
import { paint } from '../terminal';

export interface Reported extends TestResult {
  name: string;
  file: string;
  /** The file behind the first difference, with its line if that is known. */
  source?: string;
  /** What its scripts lack on this machine, each with the remedy. */
  needs?: string[];
  /** What `--update` wrote into the trace. */
  accepted?: Difference[];
}

type Paint = (style: 'red' | 'green' | 'yellow' | 'dim' | 'bold', text: string) => string;

const MOST_LINES = 40;
const MOST_COLUMNS = 160;
const PAINTED: Paint = (style, text) => paint(style, visible(text));
const UNPAINTED: Paint = (_, text) => visible(text);

export function reportOf(test: Reported): string {
  const tally = tallyOf(test.file, test.status);
  const word = { passed: 'ok', failed: 'FAIL', skipped: test.status === 'partial' ? 'partial' : 'xfail' }[tally];
  const label = test.accepted ? 'updated' : tally === 'passed' && mayFail(test.file) ? 'xpass' : word;
  const colour = ({ passed: 'green', failed: 'red', skipped: 'yellow' } as const)[tally];
  const heading = `${paint(colour, label.padEnd(7))} ${visible(test.name)} ${paint('dim', formatDuration(test.durationMs))}`;
  const lines = [...(tally === 'failed' ? failureLines(test, PAINTED) : []), ...asideLines(test, PAINTED)];
  return [heading, ...lines.map((line) => `        ${line}`)].join('\n');
}

function failureLines({ problem, differences, stepCount, source, needs = [] }: Reported, ink: Paint): string[] {
  const [first, ...later] = differences;
  if (!first) return visible(problem ?? '').split('\n');
  const { title, step, name, subject, fields } = first;
  return [
    ink('bold', title),
    visible(`Step ${step} of ${stepCount}, ${`${name} ${subject}`.trim()}, field ${fields[0]?.field}`),
    ...(source ? [visible(`From ${source}`)] : []),
    ...fields.flatMap((change) => [ink('dim', `${change.field}: - recorded, + now`), ...diffLines(change, ink)]),
    ...later
      .slice(0, 5)
      .map((each) => visible(`Also step ${each.step}, field ${each.fields[0]?.field}: ${each.title}`)),
    ...(later.length > 5 ? [`And ${count(later.length - 5, 'more step')}.`] : []),
    ...needs.map((line) => ink('yellow', line)),
  ];
}

function asideLines({ status, standIns, remarks, accepted = [] }: Reported, ink: Paint): string[] {
  const quoted = [...new Set(accepted.flatMap(({ stillQuoted }) => stillQuoted))].map((word) => `"${word}"`);
  return [
    ...accepted.map(({ step, title }) => visible(`Step ${step}: ${title}`)),
    ...(quoted.length > 0 ? [ink('yellow', `The recorded replies still say ${quoted.join(', ')}.`)] : []),
    ...(status === 'partial' ? [visible(`From the recording: ${standIns.join(', ')}.`)] : []),
    ...remarks.map(({ message }) => ink('dim', `Note: ${message}`)),
  ];
}

function diffLines({ recorded, now }: FieldChange, ink: Paint): string[] {
  const lines: string[] = [];
  let added: string[] = [];
  for (const row of [...diffRows(fieldText(recorded), fieldText(now)), 0]) {
    if (typeof row === 'number' || row.matched) {
      lines.push(...added);
      added = [];
      if (row)
        lines.push(ink('dim', typeof row === 'number' ? `  … ${count(row, 'equal line')}` : `  ${clip(row.left)}`));
      continue;
    }
    if (row.left) lines.push(ink('red', `- ${clip(row.left, row.right)}`));
    if (row.right) added.push(ink('green', `+ ${clip(row.right, row.left)}`));
  }
  return lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), ink('dim', `  … ${count(lines.length - MOST_LINES, 'more line')}`)]
    : lines;
}

/** A long line is shown from just before the place where it parts from the other. */
function clip(line: Line | undefined, other?: Line): string {
  const text = line?.text ?? '';
  if (text.length <= MOST_COLUMNS) return text;
  let same = 0;
  while (same < text.length && text[same] === other?.text[same]) same++;
  const start = Math.max(0, same - MOST_COLUMNS / 2);
  return `${start > 0 ? '…' : ''}${text.slice(start, start + MOST_COLUMNS)}${start + MOST_COLUMNS < text.length ? '…' : ''}`;
}

export function totalsOf(tests: readonly Reported[]): Record<'passed' | 'failed' | 'skipped', number> {
  const totals = { passed: 0, failed: 0, skipped: 0 };
  for (const { file, status } of tests) totals[tallyOf(file, status)]++;
  return totals;
}

export function closingLine(tests: readonly Reported[]): string {
  const { passed, failed, skipped } = totalsOf(tests);
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

export function junitCaseOf(test: Reported): JunitCase {
  const { file, name, status, durationMs, differences, problem } = test;
  const tally = tallyOf(file, status);
  const output = asideLines(test, UNPAINTED).join('\n');
  const common = { suite: dirname(file), name: basename(file) + name.slice(file.length), file, durationMs, output };
  if (tally === 'passed') return common;
  if (tally === 'skipped') {
    const message = status === 'partial' ? `Partial: ${test.standIns.join(', ')}` : 'Expected to fail';
    return { ...common, verdict: { kind: 'skipped', message } };
  }
  const detail = failureLines(test, UNPAINTED).join('\n');
  return {
    ...common,
    verdict: { kind: problem ? 'error' : 'failure', message: problem ?? differences[0]?.title ?? '', detail },
  };
}
