import type { Diagnostic, QuickFix, TextEdit } from './diagnostic';

/**
 * The safe fixes that can be applied together: one file action, or else edits that do not touch each other. Apply
 * them, read the skill again, and repeat until there are none.
 */
export function nextSafeFixes(diagnostics: readonly Diagnostic[]): QuickFix[] {
  const fixes = diagnostics.flatMap((diagnostic) => diagnostic.fixes?.find((fix) => fix.safe) ?? []);
  const action = fixes.find((fix) => fix.action);
  if (action) return [action];
  const taken: TextEdit[] = [];
  return fixes.filter(({ edits = [] }) => {
    if (edits.some((edit) => taken.some((other) => edit.line <= other.endLine && other.line <= edit.endLine)))
      return false;
    for (const edit of edits) taken.push(edit);
    return true;
  });
}
