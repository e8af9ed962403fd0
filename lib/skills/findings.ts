import type { Diagnostic, FileAction, Judge, QuickFix, Severity } from './diagnostic';
import { rangeFinder, type Span, type Splice } from './positions';

export const BOTH: readonly Judge[] = ['spec', 'adk'];
export const SPEC: readonly Judge[] = ['spec'];
export const ADK: readonly Judge[] = ['adk'];

export interface Fix {
  title: string;
  safe: boolean;
  splices?: Splice[];
  action?: FileAction;
}

/** A diagnostic as a rule states it, by offsets into SKILL.md. The verdicts follow from these alone. */
export interface Finding {
  code: string;
  /** `error`: the skill cannot be played. The default is `warning`. */
  severity?: Severity;
  message: string;
  span?: Span;
  /** Another file of the skill, which the finding is about as a whole. */
  file?: string;
  refusedBy?: readonly Judge[];
  fixes?: Fix[];
}

const MOST_OF_A_KIND = 50;

export function replace(title: string, { start, end }: Span, text: string, safety: 'safe' | 'unsafe'): Fix {
  return { title, safe: safety === 'safe', splices: [{ start, end, text }] };
}

export function passes(findings: readonly Finding[], judge: Judge): boolean {
  return !findings.some((finding) => finding.refusedBy?.includes(judge));
}

/** In the order of the file, then those about other files. */
export function toDiagnostics(findings: readonly Finding[], file: string, text: string): Diagnostic[] {
  if (findings.length === 0) return [];
  const rangeOf = rangeFinder(text);
  const toQuickFix = ({ splices, ...fix }: Fix): QuickFix =>
    splices ? { ...fix, edits: splices.map((splice) => ({ ...rangeOf(splice), text: splice.text })) } : fix;
  const order = (finding: Finding): number => (finding.file ? text.length + 1 : (finding.span?.start ?? 0));
  const counts = new Map<string, number>();
  return findings
    .filter(({ code }) => (counts.set(code, (counts.get(code) ?? 0) + 1).get(code) as number) <= MOST_OF_A_KIND)
    .sort((a, b) => order(a) - order(b))
    .map(({ code, severity = 'warning', message, span, refusedBy = [], fixes = [], ...finding }) => ({
      code,
      severity,
      message: message + whoRefuses(refusedBy),
      file: finding.file ?? file,
      ...(span ? rangeOf(span) : { line: 1, column: 1, endLine: 1, endColumn: 1 }),
      ...(refusedBy.length > 0 && { refusedBy: [...refusedBy] }),
      ...(fixes.length > 0 && { fixes: fixes.map(toQuickFix) }),
    }));
}

function whoRefuses(judges: readonly Judge[]): string {
  if (judges.length === 0) return '';
  if (judges.length === 2) return " ADK and the spec's validator refuse the skill.";
  return judges[0] === 'adk' ? ' ADK refuses the skill.' : " The spec's validator refuses the skill.";
}
