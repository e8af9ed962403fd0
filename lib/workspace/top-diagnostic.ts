import type { Diagnostic, Severity } from '../skills/diagnostic';

/** A diagnostic about a whole file. */
export function atTop(file: string, severity: Severity, code: string, message: string): Diagnostic {
  return { code, severity, message, file, line: 1, column: 1, endLine: 1, endColumn: 1 };
}
