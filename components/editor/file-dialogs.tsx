import { type ReactNode, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { useWorkspace } from '@/components/data/workspace';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { formatMib, LIMITS } from '@/lib/skills/limits';
import { baseName, folderFor, pathBelow } from '@/lib/skills/paths';
import { applyChange } from './changes';
import { focusEditor } from './open-path';

async function base64Of(file: File): Promise<string> {
  if (file.size > LIMITS.skillBytes)
    throw new Error(`${file.name} is ${formatMib(file.size)}, and the limit is ${formatMib(LIMITS.skillBytes)}.`);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([file]));
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  if (reader.error) throw new Error(`${file.name} cannot be read.`);
  return String(reader.result).split(',')[1] ?? '';
}

export function NewFileDialog({ folder, onClose }: DialogProps<'new-file'>): ReactNode {
  const workspace = useWorkspace();
  const [path, setPath] = useState('references/');
  const [upload, setUpload] = useState<File>();

  async function create(): Promise<void> {
    const base64 = upload && (await base64Of(upload));
    const change = { kind: 'create-file', path: pathBelow(folder, path.trim()), base64 } as const;
    await applyChange(workspace, change, `Added ${path.trim()}.`);
    if (!upload) focusEditor();
  }

  function pick(file: File | undefined): void {
    setUpload(file);
    if (file && /(?:^|\/)$/.test(path)) setPath(`${folderFor([file.name])}/${file.name}`);
  }

  return (
    <FormDialog
      title="Add a file"
      description={`In ${folder === '.' ? workspace.name : folder}. The model can reach files under references/, assets/ and scripts/.`}
      action="Add"
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Path" required autoFocus value={path} onChange={({ target }) => setPath(target.value)} />
      <Field
        label="Copy it from this computer (optional)"
        type="file"
        onChange={({ target }) => pick(target.files?.[0])}
        className="field text-muted file:mr-2 file:font-medium file:text-accent"
      />
    </FormDialog>
  );
}

export function MoveFileDialog({ path, onClose }: DialogProps<'move-file'>): ReactNode {
  const workspace = useWorkspace();
  const [to, setTo] = useState(path);
  const name = baseName(path);
  const start = path.length - name.length;
  const move = async (): Promise<unknown> =>
    to !== path &&
    applyChange(workspace, { kind: 'move', from: path, to: to.trim() }, `Moved ${name} to ${to.trim()}.`);
  return (
    <FormDialog
      title={`Rename or move ${name}`}
      description="Where the skill's files name it, the path is changed too."
      action="Move"
      onSubmit={move}
      onClose={onClose}
    >
      <Field
        label="Path in the workspace"
        required
        autoFocus
        value={to}
        onFocus={({ target }) =>
          to === path && target.setSelectionRange(start, start + name.replace(/(?<=.)\.\w+$/, '').length)
        }
        onChange={({ target }) => setTo(target.value)}
      />
    </FormDialog>
  );
}
