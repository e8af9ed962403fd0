import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { afterClosing } from '@/components/data/dialog';
import { select, useSelection } from '@/components/data/selection';
import { columnCount } from '@/components/ui/screen-size';
import type { WorkspaceView } from '@/lib/server/api';
import type { Analysis } from '../diagnose';
import { type Doc, saveAll } from '../documents';
import { openPath, useWantsFocus } from '../open-path';
import { editor, KeyCode, KeyMod, Range } from './monaco';
import './assistance';
import { addLinks } from './links';
import { describeModel, modelOf, subjects } from './models';
import './syntax';
import { followTheme } from './theme';

followTheme();

export const useCursorLine = create(() => 0);

const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12,
  lineHeight: 22,
  padding: { top: 6, bottom: 6 },
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 16,
  folding: false,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { indentation: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  wordWrap: 'on',
  tabSize: 2,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  quickSuggestions: { other: true, strings: true, comments: false },
  acceptSuggestionOnEnter: 'smart',
  // Ctrl+click follows a link, and a dropped file is an import.
  multiCursorModifier: 'alt',
  dropIntoEditor: { enabled: false },
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  readOnlyMessage: { value: 'Convert the file to UTF-8 to edit it.' },
};

interface Mounted {
  view: editor.IStandaloneCodeEditor;
  markLinks: () => void;
}

function mount(element: HTMLElement, leave: () => void): Mounted {
  const view = editor.create(element, OPTIONS);
  view.addAction({ id: 'skillyard.save', label: 'Save', keybindings: [KeyMod.CtrlCmd | KeyCode.KeyS], run: saveAll });
  // Tab indents, so the keyboard needs another way out.
  view.addAction({
    id: 'skillyard.leave',
    label: 'Leave the Editor',
    keybindings: [KeyCode.Escape],
    keybindingContext:
      'editorTextFocus && !suggestWidgetVisible && !findWidgetVisible && !editorHasSelection && !editorHasMultipleSelections && !markersNavigationVisible && !editorHoverVisible',
    run: leave,
  });
  view.onDidBlurEditorText(saveAll);
  // The box that F8 opens would go on showing a problem that has been mended.
  view.onDidChangeModelContent(() => view.hasTextFocus() && view.trigger('', 'closeMarkersNavigation', {}));
  // A phone's keyboard leaves no room for the chat as well.
  view.onDidFocusEditorText(() => columnCount() === 1 && select({ full: 'on' }));
  view.onDidChangeCursorPosition(({ position, source }) => {
    useCursorLine.setState(position.lineNumber);
    // The marked line has done its job once the person moves on, and can then be asked for again.
    const subject = subjects.get(view.getModel() as editor.ITextModel);
    const { line, skill, pane } = useSelection.getState();
    if (!subject || !(source === 'mouse' || source === 'keyboard') || !(line || skill?.includes('#'))) return;
    openPath(subject.workspace, subject.path);
    select({ pane });
  });
  return { view, markLinks: addLinks(view) };
}

interface CodeEditorProps {
  workspace: WorkspaceView;
  /** Without one the editor is hidden, and ready for the next. */
  doc: Doc | undefined;
  analysis: Analysis;
  /** The line to mark and scroll to. */
  line: number | undefined;
}

export function CodeEditor({ workspace, doc, analysis, line }: CodeEditorProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const entrance = useRef<HTMLDivElement>(null);
  const exit = useRef<HTMLDivElement>(null);
  const [{ view, markLinks }, setMounted] = useState<Partial<Mounted>>({});
  const model = doc && modelOf(doc);
  const path = doc?.path ?? '';
  const readOnly = doc?.saved.format?.valid === false;
  const wantsFocus = useWantsFocus();

  useLayoutEffect(() => {
    const mounted = mount(element.current as HTMLElement, () => exit.current?.focus());
    setMounted(mounted);
    return () => mounted.view.dispose();
  }, []);

  useLayoutEffect(() => {
    if (!view || !model) return;
    view.setModel(model);
    view.layout();
    view.restoreViewState(viewStates.get(model) ?? null);
    useCursorLine.setState(0);
    const remember = (): unknown => viewStates.set(model, view.saveViewState());
    const listeners = [view.onDidChangeCursorSelection(remember), view.onDidScrollChange(remember)];
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [view, model]);

  useEffect(() => {
    view?.updateOptions({ readOnly, ariaLabel: `Text of ${path}. Press Escape to leave the editor.` });
  }, [view, readOnly, path]);

  useEffect(() => {
    if (!model || model.isDisposed()) return;
    describeModel(model, { workspace, path, analysis });
    markLinks?.();
  }, [model, workspace, path, analysis, markLinks]);

  useEffect(() => {
    if (!view || !model || !line) return;
    const range = new Range(line, 1, line, 1);
    const mark = view.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: 'marked-line', marginClassName: 'marked-line' } },
    ]);
    view.setPosition(range.getStartPosition());
    view.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
    return () => mark.clear();
  }, [view, model, line]);

  useEffect(() => {
    if (!view || !model || !wantsFocus) return;
    useWantsFocus.setState(false);
    afterClosing(() => view.focus());
  }, [view, model, wantsFocus]);

  return (
    <div className={doc ? 'relative min-h-0 flex-1' : 'hidden'}>
      <div ref={entrance} tabIndex={-1} />
      <div ref={element} className="absolute inset-0" />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only lets Shift+Tab start from before the editor */}
      <div
        ref={exit}
        tabIndex={-1}
        onKeyDown={({ key, shiftKey }) => key === 'Tab' && shiftKey && entrance.current?.focus()}
        className="pointer-events-none absolute inset-0"
      />
    </div>
  );
}
