import { useQuery } from '@tanstack/react-query';
import { Eye, Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { closeFile, select, useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { TypedWordMatch } from '@/components/evals/evals-tab';
import { RunFileButton } from '@/components/script-run/run-buttons';
import { Button, IconButton } from '@/components/ui/button';
import { Empty, Pending } from '@/components/ui/states';
import { MediaPreview } from '@/components/viewer/media-preview';
import { ModelPreview, tokensOf } from '@/components/viewer/model-preview';
import { formatNumber } from '@/lib/trace/format';
import { inlinePlaces } from '@/lib/workspace/edit/inline-places';
import { inlineIndexOf } from '@/lib/workspace/edit/owner';
import { tryChange } from './changes';
import { Conflict } from './conflict';
import { analyse } from './diagnose';
import { type Doc, docAt, isUnsaved, keyOf, loadDoc, useDocs } from './documents';
import { FileMenu } from './file-menu';
import { FileNotices } from './file-notices';
import { FileTabs } from './file-tabs';
import { CodeEditor } from './monaco/code-editor';
import { selectedPath } from './open-path';
import { ProblemStrip } from './problem-strip';
import { addTab } from './tabs';

export function FilePane(): ReactNode {
  const workspace = useWorkspace();
  const path = useSelection((selection) => selectedPath(workspace, selection)) ?? '';
  const doc = useDocs((docs) => docs[keyOf(workspace, path)]);
  const [previewed, setPreviewed] = useState<string>();
  const query = useQuery({
    queryKey: ['workspace', workspace.name, 'file', path],
    queryFn: () => loadDoc(workspace, path).then(() => null),
    enabled: path !== '',
    gcTime: 0,
    staleTime: 0,
  });
  const { name, folder } = workspace;
  useEffect(() => {
    if (path) addTab({ name, folder }, path);
  }, [name, folder, path]);

  const [text, format] = [doc?.text, doc?.saved.format];
  const analysis = useMemo(() => analyse(workspace, path, text, format), [workspace, path, text, format]);
  const line = useSelectedLine(path, doc !== undefined);
  const hasPreview = analysis.kind === 'skill' || /\.svg$/i.test(path);
  const inPreview = hasPreview && previewed === path;
  useEffect(() => {
    if (line) setPreviewed(undefined);
  }, [line]);

  function content(): ReactNode {
    if (!doc) return <Pending query={query} what="the file" className="m-3.5" />;
    if (text === undefined && doc.saved.version === null) return <Missing path={path} />;
    if (inPreview && analysis.kind === 'skill') return <ModelPreview skill={analysis.skill} />;
    return (text === undefined || inPreview) && <MediaPreview doc={doc} />;
  }

  const inPlaceOfText = content();
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-0.5 pr-2 shadow-[inset_0_-1px_var(--color-line)]">
        <h2 className="sr-only">Editor</h2>
        <FileTabs current={path} />
        {doc && text !== undefined && (
          <SaveState
            doc={doc}
            tokens={analysis.kind === 'config' ? undefined : tokensOf(text, analysis.skill, workspace)}
          />
        )}
        {hasPreview && (
          <IconButton
            icon={Eye}
            label={analysis.kind === 'skill' ? 'Preview as the model gets it' : 'Preview the image'}
            aria-pressed={inPreview}
            onClick={() => setPreviewed(inPreview ? undefined : path)}
            className="aria-pressed:bg-selected aria-pressed:text-accent"
          />
        )}
        <RunFileButton key={path} path={path} />
        <FileMenu path={path} />
        <FillButton />
        <IconButton icon={X} label="Close the editor" onClick={closeFile} />
      </div>
      {doc?.theirs && <Conflict doc={doc} theirs={doc.theirs} />}
      {inPlaceOfText}
      <CodeEditor workspace={workspace} doc={inPlaceOfText ? undefined : doc} analysis={analysis} line={line} />
      {analysis.kind === 'skill' && analysis.owner?.name && (
        <TypedWordMatch
          key={`words ${path}`}
          skill={analysis.owner.name}
          description={analysis.skill?.frontmatter.description}
        />
      )}
      {doc && !doc.theirs && <FileNotices doc={doc} analysis={analysis} />}
      {doc && !doc.theirs && <ProblemStrip key={path} path={path} diagnostics={analysis.diagnostics} />}
    </>
  );
}

/** The line to show. For an inline skill, the selection counts in its own files, and this in agent.yaml. */
function useSelectedLine(path: string, isLoaded: boolean): number | undefined {
  const { name, folder } = useWorkspace();
  const { skill = '.', file = '', line } = useSelection();
  return useMemo(() => {
    const index = inlineIndexOf(skill);
    const asked = Number(line) || undefined;
    if (index === undefined || !isLoaded) return asked;
    const text = docAt({ name, folder }, path)?.text ?? '';
    return inlinePlaces(text, index)(file, asked ? { line: asked } : undefined).line;
  }, [name, folder, skill, file, line, path, isLoaded]);
}

function FillButton(): ReactNode {
  const isFull = useSelection(({ full }) => !!full);
  return (
    <IconButton
      icon={isFull ? Minimize2 : Maximize2}
      label={isFull ? 'Shrink the editor' : 'Enlarge the editor'}
      onClick={() => select({ full: isFull ? undefined : 'on' })}
      className="*:size-3.25"
    />
  );
}

function SaveState({ doc, tokens }: { doc: Doc; tokens: number | undefined }): ReactNode {
  const isStuck = doc.failure || doc.theirs;
  return (
    <p className="shrink-0 whitespace-nowrap px-1.5 text-2xs text-muted tabular-nums">
      <span className={isStuck ? 'font-semibold text-bad' : undefined}>
        {isStuck ? 'Not saved' : isUnsaved(doc) ? 'Saving…' : 'Saved'}
      </span>
      {tokens !== undefined && <span className="@max-md:hidden"> · ≈ {formatNumber(tokens)} tokens</span>}
    </p>
  );
}

function Missing({ path }: { path: string }): ReactNode {
  const workspace = useWorkspace();
  return (
    <Empty title={`There is no file ${path}`}>
      <Button look="link" onClick={() => tryChange(workspace, { kind: 'create-file', path }, `Created ${path}.`)}>
        Create it
      </Button>
    </Empty>
  );
}
