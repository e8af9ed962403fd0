import { baseName } from '@/lib/skills/paths';
import { completionsAt, keyAt } from '@/lib/workspace/edit/complete';
import { applyFix } from '../fixes';
import { rangeOf, subjects } from './models';
import { editor, languages, Range } from './monaco';

const RUN = 'skillyard.run';

editor.registerCommand(RUN, (_services, action: () => void) => action());

languages.registerCodeActionProvider('*', {
  provideCodeActions(model, range) {
    const subject = subjects.get(model);
    const actions = (subject?.analysis.diagnostics ?? [])
      .filter(
        (each) =>
          rangeOf(each).startLineNumber <= range.endLineNumber && range.startLineNumber <= rangeOf(each).endLineNumber,
      )
      .flatMap(({ fixes = [] }) => fixes)
      .filter((fix, index, all) => all.findIndex(({ title }) => title === fix.title) === index)
      .map((fix) => ({
        title: fix.title,
        kind: 'quickfix',
        isPreferred: fix.safe,
        command: {
          id: RUN,
          title: fix.title,
          arguments: [() => subject && applyFix(subject.workspace, subject.path, fix)],
        },
      }));
    return { actions, dispose: () => {} };
  },
});

languages.registerHoverProvider(['markdown', 'yaml'], {
  provideHover(model, { lineNumber, column }) {
    const kind = subjects.get(model)?.analysis.kind ?? 'other';
    const found = kind !== 'other' && keyAt(kind, model.getLinesContent(), lineNumber - 1);
    if (!found || column <= found.start || column > found.start + found.key.key.length + 1) return;
    const { key, start } = found;
    return {
      range: new Range(lineNumber, start + 1, lineNumber, start + key.key.length + 1),
      contents: [{ value: `**${key.key}**\n\n${key.help}` }],
    };
  },
});

languages.registerCompletionItemProvider(['markdown', 'yaml'], {
  triggerCharacters: ['/', '[', ' '],
  provideCompletionItems(model, { lineNumber, column }, { triggerCharacter }) {
    const subject = subjects.get(model);
    if (!subject || subject.analysis.kind === 'other') return;
    const { workspace, analysis } = subject;
    const names = {
      tools: workspace.context.toolNames ?? [],
      folders: workspace.skills.flatMap(({ id, standing }) => (standing === 'unlisted' ? [id] : [])),
      ownFolder: analysis.owner && analysis.owner.id !== '.' ? [baseName(analysis.owner.id)] : [],
      files: analysis.owner?.files ?? [],
    };
    const { start, items } = completionsAt(
      subject.analysis.kind,
      model.getLinesContent(),
      lineNumber - 1,
      column - 1,
      names,
    );
    const { Property, Value } = languages.CompletionItemKind;
    return {
      suggestions: items
        // Indenting a line does not ask for keys.
        .filter(({ help }) => triggerCharacter !== ' ' || !help)
        .map(({ label, text, help }, index) => ({
          label,
          insertText: text,
          kind: help ? Property : Value,
          documentation: help && { value: help },
          sortText: String(index).padStart(5, '0'),
          range: new Range(lineNumber, start + 1, lineNumber, column),
          command: help ? { id: 'editor.action.triggerSuggest', title: '' } : undefined,
        })),
    };
  },
});
