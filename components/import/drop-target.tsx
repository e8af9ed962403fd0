import { FolderDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { toast } from 'sonner';
import { openDialog } from '@/components/data/dialog';
import { useWorkspace } from '@/components/data/workspace';

/** JSON files are traces. Everything else may hold skills. */
function bring(workspace: string, brought: (FileSystemEntry | File)[]): void {
  const traces = brought.filter((item): item is File => item instanceof File && /\.json$/i.test(item.name));
  if (traces.length < brought.length) openDialog({ kind: 'import', start: { brought } });
  else if (traces.length > 0) {
    import('@/components/tests/open-traces')
      .then(({ openTraces }) => openTraces(workspace, traces))
      .catch((error: Error) => toast.error(error.message));
  }
}

/** It must be read during the event: afterwards the browser empties it. */
function droppedIn({ items }: DataTransfer): (FileSystemEntry | File)[] {
  return [...items].flatMap((item): FileSystemEntry | File | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });
}

/** Takes files that are dropped anywhere on the page, unless a part of it has taken them. */
export function DropTarget(): ReactNode {
  const { name } = useWorkspace();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, files: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes('Files') && handle(event, event.dataTransfer),
        {
          signal: listening.signal,
        },
      );
    let entered: EventTarget | null = null;
    on('dragenter', ({ target }) => {
      entered = target;
    });
    on('dragleave', ({ target }) => target === entered && setOver(false));
    on('dragover', (event) => {
      setOver(!event.defaultPrevented);
      event.preventDefault();
    });
    on('drop', (event, files) => {
      setOver(false);
      if (event.defaultPrevented) return;
      event.preventDefault();
      bring(name, droppedIn(files));
    });
    return () => listening.abort();
  }, [name]);
  if (!isOver) return null;
  return (
    <div role="status" className="pointer-events-none fixed inset-0 z-50 flex bg-page/90 p-4">
      <div className="flex flex-1 flex-col items-center justify-center gap-2 rounded-2xl border-2 border-accent border-dashed p-6 text-center">
        <FolderDown size={28} className="text-accent" />
        <p className="font-semibold text-lg">Drop to bring it in</p>
        <p className="text-muted">Skill folders, .zip and .skill files, a SKILL.md, or traces</p>
      </div>
    </div>
  );
}
