import type { WorkspaceView } from '@/lib/server/api';
import type { Diagnostic } from '@/lib/skills/diagnostic';
import { baseName } from '@/lib/skills/paths';
import { changedSpan } from '@/lib/workspace/edit/text-format';
import type { Analysis } from '../diagnose';
import { type Doc, editDoc, keyOf, useDocs } from '../documents';
import { editor, MarkerSeverity, Range, Uri } from './monaco';

/** What completion, hover, links and fixes know about a model. */
export interface Subject {
  workspace: WorkspaceView;
  path: string;
  analysis: Analysis;
}

export const subjects = new WeakMap<editor.ITextModel, Subject>();

/** A model holds the undo stack, so it lives for as long as its document is open. */
const models = new Map<string, editor.ITextModel>();

const textOf = (model: editor.ITextModel): string => model.getValue(editor.EndOfLinePreference.LF, true);

export function modelOf({ home, path, text = '' }: Doc): editor.ITextModel {
  const key = keyOf(home, path);
  const known = models.get(key);
  if (known) return known;
  // Monaco tells the language from the name.
  const model = editor.createModel(
    text,
    undefined,
    Uri.from({ scheme: 'file', path: `/${baseName(path)}`, query: key }),
  );
  model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
  model.setEOL(editor.EndOfLineSequence.LF);
  model.onDidChangeContent(() => editDoc(home, path, textOf(model)));
  models.set(key, model);
  return model;
}

// A fix, or an edit made elsewhere, arrives as the smallest change, which keeps the cursor and can be undone.
useDocs.subscribe((docs, before) => {
  for (const [key, model] of models) {
    const text = docs[key]?.text;
    if (text === undefined) {
      models.delete(key);
      model.dispose();
    } else if (text !== before[key]?.text && text !== textOf(model)) {
      const span = changedSpan(textOf(model), text);
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: rangeIn(model, span), text: span.text }], () => null);
      model.pushStackElement();
    }
  }
});

export function rangeIn(model: editor.ITextModel, { start, end }: { start: number; end: number }): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function rangeOf({ line, column, endLine = line, endColumn = column }: Diagnostic): Range {
  return new Range(line, column, endLine, endColumn);
}

const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, info: MarkerSeverity.Info };

export function describeModel(model: editor.ITextModel, subject: Subject): void {
  subjects.set(model, subject);
  const markers = subject.analysis.diagnostics.map((diagnostic) => ({
    ...rangeOf(diagnostic),
    code: diagnostic.code,
    severity: SEVERITIES[diagnostic.severity],
    message: diagnostic.message,
  }));
  editor.setModelMarkers(model, 'skillyard', markers);
}
