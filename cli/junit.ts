import { checkOutputFile, writeNamedFile } from './named-file';

export interface JunitCase {
  suite: string;
  name: string;
  file?: string;
  durationMs: number;
  /** Absent for a case that passed. */
  verdict?: { kind: 'failure' | 'error' | 'skipped'; message: string; detail?: string };
  output?: string;
}

function formatJunit(cases: readonly JunitCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    return [`  <testsuite${attributes({ name, ...totalsOf(own) })}>`, ...own.flatMap(linesOf), '  </testsuite>'];
  });
  const root = `<testsuites${attributes({ name: 'skillyard', ...totalsOf(cases) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>', ''].join('\n');
}

export function checkJunitPath(path: string | undefined): void {
  if (path) checkOutputFile(path, 'JUnit report');
}

export function writeJunit(path: string, cases: readonly JunitCase[]): void {
  writeNamedFile(path, formatJunit(cases), 'JUnit report');
}

function linesOf({ suite, name, file, durationMs, verdict, output }: JunitCase): string[] {
  const { kind, message, detail = '' } = verdict ?? {};
  return [
    `    <testcase${attributes({ classname: suite, name, file, time: seconds(durationMs) })}>`,
    ...(kind ? [`      <${kind}${attributes({ message })}>${xmlText(detail)}</${kind}>`] : []),
    ...(output ? [`      <system-out>${xmlText(output)}</system-out>`] : []),
    '    </testcase>',
  ];
}

function totalsOf(cases: readonly JunitCase[]): Record<string, string | number> {
  const counted = (kind: string): number => cases.filter(({ verdict }) => verdict?.kind === kind).length;
  const time = seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0));
  return {
    tests: cases.length,
    failures: counted('failure'),
    errors: counted('error'),
    skipped: counted('skipped'),
    time,
  };
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) =>
      value === undefined ? '' : ` ${name}="${xmlText(String(value)).replaceAll('\n', '&#10;')}"`,
    )
    .join('');
}

/** XML has no way to write most control characters, not even as entities. */
function xmlText(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
