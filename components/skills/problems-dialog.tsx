import { type ReactNode, useMemo, useState } from 'react';
import { openFile } from '@/components/data/selection';
import { focusEditor } from '@/components/editor/open-path';
import { Dialog } from '@/components/ui/dialog';
import { Tree } from '@/components/ui/tree';
import { ProblemLine } from './problem-line';
import type { Problem } from './problems';

export function ProblemsDialog({ problems, onClose }: { problems: Problem[]; onClose: () => void }): ReactNode {
  const rows = useMemo(() => problems.map((problem, index) => ({ key: String(index), problem })), [problems]);
  const [cursor, setCursor] = useState('0');

  function open({ skill, file, line }: Problem): void {
    openFile(skill?.id ?? '.', file, line);
    focusEditor();
    onClose();
  }

  return (
    <Dialog title="Problems" description="Pick a problem to see its line." onClose={onClose}>
      <div className="-mx-5 flex max-h-[55dvh] flex-col">
        <Tree
          label="Problems"
          rows={rows}
          rowHeight={48}
          cursor={cursor}
          selected={undefined}
          onCursor={({ key }) => setCursor(key)}
          onOpen={({ problem }) => open(problem)}
        >
          {({ problem }) => (
            <ProblemLine
              problem={problem}
              folder={problem.skill?.source === 'inline' ? (problem.skill.name ?? undefined) : problem.skill?.id}
              className="px-5 py-1.5"
            />
          )}
        </Tree>
      </div>
    </Dialog>
  );
}
