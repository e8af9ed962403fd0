import type { ReactNode } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Notice } from '@/components/ui/states';
import { tryChange } from './changes';
import { offerSkill } from './commands';
import { discard } from './conflict';
import type { Analysis } from './diagnose';
import { type Doc, saveAll } from './documents';

/** The most pressing thing to say about a file as a whole. */
export function FileNotices({ doc, analysis: { kind, owner } }: { doc: Doc; analysis: Analysis }): ReactNode {
  const workspace = useWorkspace();
  const { path, failure, saved, text = '' } = doc;
  const look = 'm-2 shrink-0';
  if (failure) {
    const actions = (
      <>
        <Button look="link" onClick={saveAll}>
          Try again
        </Button>
        <Button look="link" onClick={() => discard(doc)}>
          Discard
        </Button>
        <CopyButton text={text} />
      </>
    );
    return (
      <Notice tone="bad" role="alert" action={actions} className={look}>
        {failure} Your text is kept in this browser until it can be saved.
      </Notice>
    );
  }
  if (saved.format?.valid === false) {
    const encoding = saved.format.encoding === 'utf-8' ? 'windows-1252' : saved.format.encoding;
    const convert = (
      <Button
        look="link"
        onClick={() => tryChange(workspace, { kind: 'save-as-utf8', path, encoding }, `Saved ${path} as UTF-8.`)}
      >
        Convert from {encoding}
      </Button>
    );
    return (
      <Notice tone="warn" action={convert} className={look}>
        This file is not UTF-8, so it is read-only here.
      </Notice>
    );
  }
  if (kind !== 'skill' || owner?.standing !== 'unlisted') return null;
  const offer = (
    <Button look="link" onClick={() => offerSkill(workspace, owner)}>
      Add it
    </Button>
  );
  return (
    <Notice tone="warn" action={offer} className={look}>
      The model is not offered this skill, because agent.yaml does not list it.
    </Notice>
  );
}
