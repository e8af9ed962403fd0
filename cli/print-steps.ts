import type { JsonObject } from '@/lib/trace/event';
import { formatDuration } from '@/lib/trace/format';
import type { Entry } from '@/lib/trace/notes';
import { shellLine } from '@/lib/trace/shell-line';
import type { Level, Step, Turn } from '@/lib/trace/step';
import { describeChange, turnsOf } from '@/lib/trace/steps';
import { paint, plain } from './terminal';

const LEVEL_COLOURS = { L1: 'cyan', L2: 'magenta', L3: 'yellow' } as const satisfies Record<Level, string>;

/** Returns a function to give each new entry to. It prints each step once the step has its result. */
export function stepPrinter(initialState: JsonObject): (entry: Entry) => void {
  const entries: Entry[] = [];
  const printed = new Set<string>();
  let turns: Turn[] = [];
  return (entry) => {
    entries.push(entry);
    turns = turnsOf(entries, initialState, turns);
    for (const step of turns.at(-1)?.steps ?? []) {
      if (step.outcome === 'pending' || printed.has(step.id)) continue;
      printed.add(step.id);
      console.log(linesOf(step).join('\n'));
    }
  };
}

function linesOf(step: Step): string[] {
  switch (step.kind) {
    case 'prompt':
      return [`${step.entryIndex > 0 ? '\n' : ''}${paint('bold', `> ${step.text}`)}`];
    case 'reply':
      return ['', plain(step.text?.trim() ?? '')];
    case 'ending':
      return [`  ${paint('red', step.name)}  ${plain(step.problem ?? '')}`];
    default:
      return [callLine(step), ...detailsOf(step).map((line) => `       ${line}`)];
  }
}

function callLine({ level, name, subject, forced, durationMs }: Step): string {
  const badge = level ? paint(LEVEL_COLOURS[level], level) : '  ';
  const aside = [forced && 'forced', durationMs !== undefined && formatDuration(durationMs)].filter(Boolean).join(', ');
  return `  ${badge} ${paint('bold', name)} ${plain(subject)}  ${paint('dim', `(${aside})`)}`;
}

function detailsOf({ name, changes, notes, problem }: Step): string[] {
  return [
    ...changes.map((change) => `${paint('green', 'state')} ${plain(`${change.key} ${describeChange(change)}`)}`),
    ...(notes?.toolsGained ?? []).map((tool) => `${paint('green', 'tool')}  ${plain(tool)} is now on offer`),
    ...(notes?.toolsLost ?? []).map((tool) => `${paint('green', 'tool')}  ${plain(tool)} is no longer on offer`),
    ...(notes?.script && name !== 'Execute' ? [paint('dim', `$ ${shellLine(notes.script.command)}`)] : []),
    ...(notes?.files ?? []).map(({ path }) => `${paint('green', 'file')}  ${plain(path)}`),
    ...(notes?.warnings ?? []).map((warning) => paint('yellow', warning)),
    ...(problem ? [paint('red', problem)] : []),
  ];
}
