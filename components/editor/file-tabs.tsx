import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { baseName, parentOf } from '@/lib/skills/paths';
import { keyOf, useDocs } from './documents';
import { closeTab, openPath } from './open-path';
import { useTabs } from './tabs';

export function FileTabs({ current }: { current: string }): ReactNode {
  const { folder } = useWorkspace();
  const tabs = useTabs((all) => all[folder]) ?? [];
  const isAmbiguous = (path: string): boolean =>
    tabs.some((each) => each !== path && baseName(each) === baseName(path));
  return (
    <nav aria-label="Open files" className="flex h-full min-w-0 flex-1 overflow-x-auto pl-1.5 [scrollbar-width:none]">
      {tabs.map((path) => (
        <FileTab key={path} path={path} isCurrent={path === current} showsFolder={isAmbiguous(path)} />
      ))}
    </nav>
  );
}

function FileTab({
  path,
  isCurrent,
  showsFolder,
}: {
  path: string;
  isCurrent: boolean;
  showsFolder: boolean;
}): ReactNode {
  const workspace = useWorkspace();
  const isStuck = useDocs((docs) => {
    const doc = docs[keyOf(workspace, path)];
    return !!(doc?.failure || doc?.theirs);
  });
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [tab, strip] = [element.current, element.current?.parentElement];
    if (!isCurrent || !tab || !strip) return;
    const observer = new ResizeObserver(() => tab.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
    observer.observe(strip);
    return () => observer.disconnect();
  }, [isCurrent]);
  return (
    <div ref={element} className="group/tab flex max-w-full shrink-0 items-center">
      <button
        type="button"
        title={path}
        aria-current={isCurrent}
        onClick={() => openPath(workspace, path)}
        onAuxClick={({ button }) => button === 1 && closeTab(workspace, path)}
        className={clsx(
          'relative h-full min-w-0 max-w-64 truncate pl-2 font-medium after:absolute after:right-0 after:bottom-0 after:left-2 after:h-0.5',
          isCurrent ? 'after:bg-accent' : 'text-muted hover:text-ink',
          isStuck && 'text-bad!',
        )}
      >
        {baseName(path)}
        {showsFolder && <span className="font-normal text-2xs text-muted"> {baseName(parentOf(path))}</span>}
        {isStuck && <span className="sr-only"> (not saved)</span>}
      </button>
      <button
        type="button"
        aria-label={`Close ${path}`}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => closeTab(workspace, path)}
        className="flex size-6 shrink-0 items-center justify-center rounded-md text-muted opacity-0 pointer-coarse:opacity-100 hover:text-ink focus-visible:opacity-100 group-hover/tab:opacity-100"
      >
        <X size={12} />
      </button>
    </div>
  );
}
