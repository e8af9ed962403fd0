// What the shell needs of the Evals tab. The rest is fetched when the tab first opens.
import { ArrowLeft } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { Boundary } from '@/components/ui/boundary';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { useColumnCount } from '@/components/ui/screen-size';
import { Empty, Loading } from '@/components/ui/states';
import type { Turn } from '@/lib/trace/step';

const SuiteList = lazy(async () => ({ default: (await import('./suite-list')).SuiteList }));
const Page = lazy(async () => ({ default: (await import('./evals-page')).EvalsPage }));
const WordMatchStrip = lazy(async () => ({ default: (await import('./word-match-strip')).WordMatchStrip }));
const AddPromptDialog = lazyDialog(async () => (await import('./add-prompt-dialog')).AddPromptDialog);

/** The page takes the place of the chat and the timeline, until something is opened in them. */
export function useShowsEvals(): boolean {
  const hasRoom = useColumnCount() === 3;
  return useSelection(({ side, front, pane }) => side === 'evals' && !front && (hasRoom || pane !== 'timeline'));
}

/** Without a skill, the page for all of them. */
export function openEvals(suite?: string, view?: 'graded'): void {
  select({ side: 'evals', suite, view, batch: undefined, front: undefined, pane: undefined });
}

function Lazily({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex h-full min-h-0 flex-col">
      <Boundary
        fallback={() => (
          <Empty title="Could not show the evals">Check that Skillyard is running, then reload the page.</Empty>
        )}
      >
        <Suspense fallback={<Loading what="the evals" />}>{children}</Suspense>
      </Boundary>
    </div>
  );
}

export function EvalsList(): ReactNode {
  return (
    <Lazily>
      <SuiteList />
    </Lazily>
  );
}

export function EvalsPage(): ReactNode {
  return (
    <Lazily>
      <Page />
    </Lazily>
  );
}

export function BackToEvals(): ReactNode {
  const isAway = useSelection(({ side, front }) => side === 'evals' && front !== undefined);
  if (!isAway) return null;
  return (
    <div className="flex h-9 shrink-0 items-center border-b bg-panel px-2">
      <Button look="link" onClick={() => select({ front: undefined, pane: undefined })}>
        <ArrowLeft size={14} /> Back to the results
      </Button>
    </div>
  );
}

export function AddPromptButton({ turn }: { turn: Turn }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="small" onClick={() => setOpen(true)}>
        Add to trigger test
      </Button>
      {open && <AddPromptDialog turn={turn} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Under a SKILL.md in the editor, from the first change to its description. */
export function TypedWordMatch({ skill, description }: { skill: string; description: string | undefined }): ReactNode {
  const [seen, setSeen] = useState({ description, isEdited: false });
  // While the frontmatter cannot be read, the last description stands.
  if (description !== undefined && description !== seen.description) setSeen({ description, isEdited: true });
  if (!seen.isEdited || seen.description === undefined) return null;
  return (
    <Boundary fallback={() => null}>
      <Suspense>
        <WordMatchStrip skill={skill} description={seen.description} />
      </Suspense>
    </Boundary>
  );
}
