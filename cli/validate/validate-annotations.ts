import { randomUUID } from 'node:crypto';
import { relative } from 'node:path';
import type { Diagnostic } from '@/lib/skills/diagnostic';
import type { Validation } from '@/lib/workspace/validate';
import { visible } from './validate-report';

/** The report, then a workflow command for each finding, which GitHub Actions shows on the line it is about. */
export function annotations({ skills, problems }: Validation, report: string): string {
  // The report quotes skills, whose text must not be taken for commands.
  const token = randomUUID();
  const commands = [
    ...problems.map(({ path, code, message }) => command('error', { file: inRepository(path), title: code }, message)),
    ...skills.flatMap((skill) =>
      skill.report.diagnostics.map((diagnostic) => {
        const { code, line, column, endLine = line, endColumn = column, message } = diagnostic;
        // GitHub takes columns only within one line.
        const columns = line === endLine ? { col: column, endColumn } : undefined;
        const file = inRepository(skill.pathOf(diagnostic.file));
        return command(levelOf(diagnostic), { file, line, endLine, ...columns, title: code }, message);
      }),
    ),
  ];
  return `::stop-commands::${token}\n${report}::${token}::\n${commands.join('')}`;
}

function levelOf({ severity, refusedBy }: Diagnostic): string {
  return refusedBy ? 'error' : severity === 'info' ? 'notice' : severity;
}

function inRepository(path: string): string {
  return relative(process.env.GITHUB_WORKSPACE ?? '.', path).replaceAll('\\', '/') || '.';
}

function command(level: string, properties: Record<string, string | number>, message: string): string {
  const escaped = (text: string, marks: RegExp): string => visible(text).replace(marks, encodeURIComponent);
  const list = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
  return `::${level} ${list.join(',')}::${escaped(message, /%/g)}\n`;
}
