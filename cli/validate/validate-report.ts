import type { Diagnostic } from '@/lib/skills/diagnostic';
import { formatCount } from '@/lib/skills/limits';
import { findSkillFile } from '@/lib/skills/paths';
import type { CheckedSkill, Validation } from '@/lib/workspace/validate';
import { paint } from '../terminal';

type Style = 'red' | 'yellow' | 'green' | 'cyan' | 'dim' | 'bold';

const WIDEST_EXCERPT = 100;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/** Text from a file, with a stand-in for each character that would steer the terminal. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => (character === '\t' ? '→' : '\uFFFD'));
}

export function reportForPeople(validation: Validation, { quiet }: { quiet: boolean }): string {
  const blocks = [
    ...validation.skills.map((skill) => describeSkill(skill, quiet)),
    ...validation.problems.map(
      ({ path, message }) => `${paint('red', '✗')} ${paint('bold', visible(path))}\n  ${visible(message)}\n\n`,
    ),
  ];
  return `${blocks.join('').trimEnd()}\n\n${summary(validation)}\n`.trimStart();
}

function describeSkill(skill: CheckedSkill, quiet: boolean): string {
  const { report, fixed } = skill;
  const passes = report.spec && report.adk;
  const shown = report.diagnostics.filter(({ severity }) => !quiet || severity !== 'info');
  if (quiet && passes && shown.length + fixed.length === 0) return '';
  const verdicts = [
    report.spec ? 'meets the spec' : paint('red', 'fails the spec'),
    report.adk ? 'loads in ADK' : paint('red', 'refused by ADK'),
    ...(passes && report.usable ? [] : [report.usable ? 'plays in Skillyard' : paint('red', 'cannot be played')]),
  ];
  const heading = `${passes ? paint('green', '✓') : paint('red', '✗')} ${paint('bold', visible(skill.path))}  ${verdicts.join(', ')}\n`;
  const lines = shown.length > 0 ? skill.text?.split('\n') : undefined;
  const details = [
    ...fixed.map((title) => `  ${paint('green', 'fixed')} ${visible(title)}\n`),
    ...shown.map((diagnostic) => `\n${describeDiagnostic(diagnostic, skill, lines)}`),
  ];
  return heading + details.join('') + (details.length > 0 ? '\n' : '');
}

function describeDiagnostic(diagnostic: Diagnostic, skill: CheckedSkill, lines: string[] | undefined): string {
  const { code, severity, file, line, column, endLine, endColumn, refusedBy } = diagnostic;
  const [label, style]: [string, Style] =
    severity === 'error'
      ? ['error', 'red']
      : refusedBy
        ? ['refused', 'red']
        : severity === 'warning'
          ? ['warning', 'yellow']
          : ['advice', 'cyan'];
  const isPlaced =
    file === findSkillFile(skill.report.files) && (line > 1 || (endLine ?? 1) > 1 || (endColumn ?? 1) > 1);
  const place = visible(skill.pathOf(file)) + (isPlaced ? `:${line}:${column}` : '');
  const source = isPlaced ? lines?.[line - 1] : undefined;
  const fixes = (diagnostic.fixes ?? []).map(
    ({ title, safe }) =>
      `${paint('green', 'fix:')} ${visible(title)}${safe && skill.fixable ? paint('dim', ' (--fix does this)') : ''}`,
  );
  const frame = source === undefined ? [] : codeFrame(source, diagnostic, style);
  return [`${paint(style, label)} ${place} ${paint('dim', code)}`, visible(diagnostic.message), ...frame, ...fixes]
    .map((text) => `  ${text}\n`)
    .join('');
}

function codeFrame(source: string, { line, column, endLine, endColumn }: Diagnostic, style: Style): string[] {
  const start = column - 1;
  const from = start > WIDEST_EXCERPT - 30 ? start - 30 : 0;
  const to = from + WIDEST_EXCERPT;
  const end = Math.min(endLine === line && endColumn ? endColumn - 1 : source.length, to);
  const width = (text: string): number => text.replace(WIDE, '  ').replace(/\p{M}/gu, '').length;
  const lead = from > 0 ? '…' : '';
  const excerpt = lead + visible(source.slice(from, to)) + (source.length > to ? '…' : '');
  const marks =
    ' '.repeat(width(lead + source.slice(from, start))) +
    paint(style, '^'.repeat(Math.max(width(source.slice(start, end)), 1)));
  return [
    `${paint('dim', `  ${line} │`)} ${excerpt}`,
    `${paint('dim', `  ${' '.repeat(String(line).length)} │`)} ${marks}`,
  ];
}

function summary({ skills, problems }: Validation): string {
  const counted = (count: number, one: string, many = `${one}s`): string =>
    `${formatCount(count)} ${count === 1 ? one : many}`;
  const count = (test: (skill: CheckedSkill) => boolean): number => skills.filter(test).length;
  const parts: [number, string, string][] = [
    [count(({ report }) => report.spec && report.adk), 'passes', 'pass'],
    [count(({ report }) => !report.spec), 'fails the spec', 'fail the spec'],
    [count(({ report }) => !report.adk), 'is refused by ADK', 'are refused by ADK'],
    [count(({ report }) => !report.usable), 'cannot be played', 'cannot be played'],
  ];
  const tally = parts.filter(([number]) => number > 0).map((part) => counted(...part));
  const applied = skills.flatMap(({ fixed }) => fixed).length;
  const fixable = count(
    ({ report, fixable }) => fixable && report.diagnostics.some(({ fixes }) => fixes?.some(({ safe }) => safe)),
  );
  return [
    skills.length > 0 ? `${counted(skills.length, 'skill')}: ${tally.join(', ')}.` : 'No skills.',
    problems.length > 0 && `${counted(problems.length, 'input')} could not be read.`,
    applied > 0 && `Applied ${counted(applied, 'fix', 'fixes')}.`,
    fixable > 0 && `--fix has safe fixes for ${counted(fixable, 'skill')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
