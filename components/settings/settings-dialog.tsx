import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { toast } from 'sonner';
import type { DialogProps } from '@/components/data/dialog';
import { useWorkspace } from '@/components/data/workspace';
import { type Doc, docAt, editDoc, isUnsaved, loadDoc, putDoc, saveAll } from '@/components/editor/documents';
import { configPathOf, focusEditor, openPath } from '@/components/editor/open-path';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { TabPane } from '@/components/ui/pane';
import { Notice, Pending } from '@/components/ui/states';
import { ChangedLines } from '@/components/viewer/changed-lines';
import { readYaml } from '@/lib/skills/yaml';
import { CONFIG_KEYS } from '@/lib/workspace/edit/keys';
import { useDraft } from './draft';
import { Setting, Settings } from './setting';

const hasOwnTab = ({ kind }: { kind: string }): boolean => ['group', 'items', 'skills'].includes(kind);

export function SettingsDialog({ onClose }: DialogProps<'settings'>): ReactNode {
  const workspace = useWorkspace();
  const path = configPathOf(workspace);
  // Read once: the form works on the file as it was when it opened.
  const query = useQuery({
    queryKey: ['settings', workspace.name],
    queryFn: async () => {
      await saveAll();
      await loadDoc(workspace, path);
      return docAt(workspace, path);
    },
    gcTime: 0,
  });
  const doc = query.data;
  const [hasChanges, setHasChanges] = useState(false);
  // A stray Escape or click must not cost what was typed.
  const dismiss = (): void =>
    hasChanges ? void toast('Save or cancel your changes first.', { id: 'settings' }) : onClose();

  function openFile(): void {
    onClose();
    openPath(workspace, path);
    focusEditor();
  }

  const isReadable =
    doc && !doc.theirs && doc.saved.format?.valid !== false && readYaml(doc.text ?? '').errors.length === 0;
  return (
    <Dialog
      wide
      title="Agent settings"
      description={`These are the keys of ${path}. Its comments are kept.`}
      onClose={dismiss}
    >
      {!doc && <Pending query={query} what={path} />}
      {doc && isReadable && (
        <SettingsForm doc={doc} onChanged={setHasChanges} onOpenFile={openFile} onClose={onClose} />
      )}
      {doc && !isReadable && (
        <Notice
          tone="bad"
          role="alert"
          action={
            <Button look="link" onClick={openFile}>
              Open it in the editor
            </Button>
          }
        >
          {path} {doc.theirs ? 'was changed in two places' : 'cannot be read as YAML'}, so it has to be mended first.
        </Notice>
      )}
    </Dialog>
  );
}

interface SettingsFormProps {
  doc: Doc;
  onChanged: (isChanged: boolean) => void;
  onOpenFile: () => void;
  onClose: () => void;
}

function SettingsForm({ doc, onChanged, onOpenFile, onClose }: SettingsFormProps): ReactNode {
  const { home, path, text: original = '' } = doc;
  const draft = useDraft(original);
  const [tab, setTab] = useState<string>();
  const isChanged = draft.text !== original;
  useEffect(() => onChanged(isChanged), [isChanged, onChanged]);

  // The dialog opened before its form had loaded, with only Close to take the focus.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[role=tab]')?.focus(), []);

  /** The editor takes the text over, so a conflict or a failure is shown and settled as any other. */
  const handOver = (): void => {
    if (isChanged) putDoc({ ...doc, text: draft.text });
  };
  const save = useMutation({
    mutationFn: async () => {
      handOver();
      await saveAll();
      if (isUnsaved(docAt(home, path))) return onOpenFile();
      onClose();
      const undo = (): void => {
        if (docAt(home, path)?.text === draft.text) editDoc(home, path, original);
        else toast.error(`${path} has changed since. Look in the history.`);
      };
      toast(`Saved ${path}.`, { action: { label: 'Undo', onClick: undo } });
    },
  });

  const tabs = [
    {
      id: 'agent',
      label: 'Agent',
      content: <Settings keys={CONFIG_KEYS.filter((key) => !hasOwnTab(key))} path={[]} draft={draft} />,
    },
    ...CONFIG_KEYS.filter(hasOwnTab).map((key) => ({
      id: key.key,
      label: key.label,
      content: <Setting of={key} path={[key.key]} draft={draft} />,
    })),
    {
      id: 'changes',
      label: 'Changes',
      content: <ChangedLines before={original} after={draft.text} labels={['Now', 'After saving']} />,
    },
  ];
  return (
    <form
      ref={form}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <div className="-mx-5 -mt-2 h-[58dvh] border-b **:[[role=tablist]]:px-3 **:[[role=tabpanel]]:px-5">
        <TabPane label="Settings" scrolls tabs={tabs} current={tab} onChange={setTab} />
      </div>
      {draft.mistakes.length > 0 && (
        <Notice tone="bad" role="status" className="mt-3">
          {draft.mistakes.slice(0, 3).join('\n')}
        </Notice>
      )}
      <DialogActions>
        <Button
          className="mr-auto"
          onClick={() => {
            handOver();
            void saveAll();
            onOpenFile();
          }}
        >
          {isChanged ? 'Go on in the editor' : 'Edit as text'}
        </Button>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" type="submit" disabled={!isChanged || draft.mistakes.length > 0} busy={save.isPending}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}
