import { type ReactNode, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { download } from '@/components/data/download';
import { useWorkspace } from '@/components/data/workspace';
import { Choices } from '@/components/ui/choices';
import { FormDialog } from '@/components/ui/form-dialog';
import { Notice } from '@/components/ui/states';
import { folderNameFor } from '@/lib/skills/names';
import type { PackageFormat } from '@/lib/workspace/export/pack-skill';
import { flushEdits } from './autosave';

const FORMATS = [
  {
    id: 'skill',
    label: 'A .skill package',
    summary: 'For Claude. The files are in a folder named after the skill, without evals/.',
  },
  { id: 'zip', label: 'A .zip archive', summary: "For ADK's loader and registries. SKILL.md is at the top." },
] as const;

export function ExportDialog({ skill, onClose }: DialogProps<'export'>): ReactNode {
  const workspace = useWorkspace().name;
  const [format, setFormat] = useState<PackageFormat>('skill');
  const name = skill.name ?? skill.id;
  // A package gives the skill its right folder and file name, which mends these two.
  const refusal = skill.diagnostics.find(
    ({ code, refusedBy }) => refusedBy?.length && code !== 'name-folder-mismatch' && code !== 'skill-file-name',
  );

  async function save(): Promise<void> {
    await flushEdits();
    const query = new URLSearchParams({ workspace, skill: skill.id, format });
    download(`/api/export?${query}`, `${folderNameFor(name)}.${format}`);
  }

  return (
    <FormDialog
      title={`Export ${name}`}
      description="Python's caches and .env files are left out."
      action="Download"
      onSubmit={save}
      onClose={onClose}
    >
      <Choices label="Format" choices={FORMATS} value={format} onChange={setFormat} />
      {refusal && <Notice tone="warn">Other tools may refuse it. {refusal.message}</Notice>}
    </FormDialog>
  );
}
