import { toast } from 'sonner';
import { LIMITS } from '@/lib/skills/limits';
import { findMentions } from '@/lib/skills/mentions';
import { pathBelow } from '@/lib/skills/paths';
import type { Span } from '@/lib/skills/positions';
import { readConfig } from '@/lib/workspace/read-config';
import { docAt, loadDoc } from '../documents';
import { configPathOf, openPath } from '../open-path';
import { rangeIn, type Subject, subjects } from './models';
import { editor, KeyCode, KeyMod } from './monaco';

interface Link extends Span {
  open: () => void;
}

const HOW = { value: `${/Mac|iP/.test(navigator.platform) ? 'Cmd' : 'Ctrl'}+click or F12 opens it.` };

async function openTool({ workspace }: Subject, name: string): Promise<void> {
  const path = configPathOf(workspace);
  await loadDoc(workspace, path);
  const { config, remark } = readConfig(docAt(workspace, path)?.text ?? '');
  const index = config.additional_tools.findIndex((tool) => tool.name === name);
  openPath(workspace, path, remark(['additional_tools', index], 'info', '', '').line);
}

/** The files that a text names and that exist, and the tools that agent.yaml defines. */
function linksOf(text: string, subject: Subject): Link[] {
  const { workspace, path, analysis } = subject;
  const matches = (pattern: RegExp, opener: (word: string) => (() => void) | undefined): Link[] =>
    Array.from(text.matchAll(pattern)).flatMap(({ 0: word, index }) => {
      const open = opener(word);
      return open ? [{ start: index, end: index + word.length, open }] : [];
    });
  if (analysis.kind === 'config') {
    const folders = new Set(workspace.skills.map(({ id }) => id));
    return [
      ...matches(/(?<=^ *- )[^\s#:]+/gm, (word) =>
        folders.has(word) ? () => openPath(workspace, pathBelow(word, 'SKILL.md')) : undefined,
      ),
      ...matches(/(?<=^[ -]*script: +)[\w./-]+/gm, (word) => () => openPath(workspace, word.replace(/^\.\//, ''))),
    ];
  }
  const { owner } = analysis;
  if (!owner || !/\.md$/i.test(path)) return [];
  const [files, tools] = [new Set(owner.files), new Set(workspace.context.toolNames)];
  const toolOpener = (word: string): (() => void) | undefined =>
    tools.has(word) ? () => openTool(subject, word).catch((error: Error) => toast.error(error.message)) : undefined;
  return [
    ...findMentions(text, owner.files)
      .filter((mention) => files.has(mention.path))
      .map((mention) => ({ ...mention, open: () => openPath(workspace, pathBelow(owner.id, mention.path)) })),
    // A tool's name may be an ordinary word, unless it has an underscore or is set as code.
    ...(tools.size > 0 ? matches(/(?<=`)[\w.-]+(?=`)|\b[^\W_]+_\w+/g, toolOpener) : []),
  ];
}

/** Makes links work in an editor. Call the function returned whenever its text or subject has changed. */
export function addLinks(view: editor.IStandaloneCodeEditor): () => void {
  const marks = view.createDecorationsCollection();
  let links: Link[] = [];
  const openAt = (position: { lineNumber: number; column: number } | null): void => {
    const offset = (position && view.getModel()?.getOffsetAt(position)) ?? -1;
    links.find(({ start, end }) => start <= offset && offset <= end)?.open();
  };
  // Opening a file while the button is down would start a selection in it.
  let pressed: Parameters<typeof openAt>[0] = null;
  view.onMouseDown(({ event, target }) => {
    const isLink = (event.ctrlKey || event.metaKey) && target.type === editor.MouseTargetType.CONTENT_TEXT;
    pressed = isLink ? target.position : null;
  });
  view.onMouseUp(() => openAt(pressed));
  view.addAction({
    id: 'skillyard.open-link',
    label: 'Open What Is Named Here',
    keybindings: [KeyCode.F12, KeyMod.Alt | KeyCode.Enter],
    contextMenuGroupId: 'navigation',
    run: () => openAt(view.getPosition()),
  });
  return () => {
    const model = view.getModel();
    const subject = model && subjects.get(model);
    if (!subject) return;
    links = model.getValueLength() > LIMITS.skillFileBytes ? [] : linksOf(model.getValue(), subject);
    const options = { inlineClassName: 'skill-link', hoverMessage: HOW };
    marks.set(links.map((link) => ({ range: rangeIn(model, link), options })));
  };
}
