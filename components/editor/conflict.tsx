import { type ReactNode, useEffect } from 'react';
import { toast } from 'sonner';
import { select, useSelection } from '@/components/data/selection';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import { ChangedLines } from '@/components/viewer/changed-lines';
import type { FileView } from '@/lib/server/files-api';
import { choose, type Doc, loadDoc, putDoc } from './documents';

/** Goes back to what is on disk. */
export function discard(doc: Doc): void {
  choose(doc, 'theirs');
  const undo = (): void => {
    putDoc(doc);
    // The file's tab shows a failure.
    loadDoc(doc.home, doc.path).catch(() => {});
  };
  toast(`Discarded your changes to ${doc.path}.`, { action: { label: 'Undo', onClick: undo } });
}

export function Conflict({ doc, theirs }: { doc: Doc; theirs: FileView }): ReactNode {
  // The diff needs room, which it may take from the chat unless the person has gone there.
  useEffect(() => {
    if (useSelection.getState().full || !document.activeElement?.closest('.monaco-editor')) return;
    select({ full: 'on' });
    return () => select({ full: undefined });
  }, []);
  const isGone = theirs.version === null;
  const choices = (
    <>
      <Button look="link" onClick={() => choose(doc, 'mine')}>
        Keep mine
      </Button>
      <Button look="link" onClick={() => discard(doc)}>
        {isGone ? 'Leave it deleted' : 'Take the one on disk'}
      </Button>
    </>
  );
  // The text stays below, so that no keystroke is lost and the two can be merged by hand.
  return (
    <ScrollBox label="Conflict" className="max-h-[60%] shrink-0 space-y-2 border-b p-2">
      <Notice tone="warn" role="alert" action={choices}>
        This file was {isGone ? 'deleted' : 'changed'} elsewhere while you were editing it.
      </Notice>
      <ChangedLines before={theirs.text ?? ''} after={doc.text ?? ''} labels={['On disk', 'Mine']} />
    </ScrollBox>
  );
}
