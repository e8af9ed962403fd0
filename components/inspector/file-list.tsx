import type { ReactNode } from 'react';
import { useRun } from '@/components/data/run';
import { FileCards } from '@/components/files/file-cards';
import type { StoredFile } from '@/lib/trace/notes';

/** Files that a run stores. Without `from`, it is the run on screen. */
export function FileList({ files, from }: { files: StoredFile[]; from?: string }): ReactNode {
  const { url } = useRun();
  const shown = files.map(({ path, size, hash }) => ({
    path,
    size,
    url: `${from ?? url}/files/${hash}?${new URLSearchParams({ name: path })}`,
  }));
  return <FileCards files={shown} />;
}
