import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { MAX_DESCRIPTION } from '@/lib/evals/triggers/rewrite-report';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { SuiteView } from '@/lib/server/evals-api';
import { countCodePoints } from '@/lib/skills/text';
import { formatNumber } from '@/lib/trace/format';
import { useEditSuite, useSuiteUrl } from './evals-data';
import { ImproveDialog } from './improve-dialog';
import { Block } from './parts';
import type { WordMatches } from './use-word-match';
import { WordMatchSummary } from './word-match-summary';

/** Kept outside the page, so that a look at a trace or another skill loses nothing that was typed. */
const useDrafts = create<Record<string, string | undefined>>(() => ({}));

export function useDescriptionDraft(skill: string): [string | undefined, (text: string | undefined) => void] {
  const key = useSuiteUrl(skill);
  return [useDrafts((drafts) => drafts[key]), (text) => useDrafts.setState({ [key]: text })];
}

interface DescriptionBoxProps {
  suite: SuiteView;
  draft: string | undefined;
  onDraft: (text: string | undefined) => void;
  matches: WordMatches;
  isBusy: boolean;
}

export function DescriptionBox({ suite, draft, onDraft, matches, isBusy }: DescriptionBoxProps): ReactNode {
  const edit = useEditSuite(suite.skill);
  const [improving, setImproving] = useState(false);
  const isSimulated = useStatus().model === SIMULATOR;
  const text = draft ?? suite.description;
  const length = countCodePoints(text.trim());
  const save = (): void =>
    edit.mutate({ description: text.trim(), was: suite.description }, { onSuccess: () => onDraft(undefined) });
  const actions =
    draft === undefined ? (
      <Button
        disabled={isBusy || isSimulated}
        title={isSimulated ? 'The simulator cannot rewrite a description.' : undefined}
        onClick={() => setImproving(true)}
      >
        <Sparkles size={13} /> Improve with the model
      </Button>
    ) : (
      <>
        <Button onClick={() => onDraft(undefined)}>Discard</Button>
        <Button look="primary" disabled={length === 0 || length > MAX_DESCRIPTION} busy={edit.isPending} onClick={save}>
          Save description
        </Button>
      </>
    );
  return (
    <Block
      title="Description"
      hint={
        draft === undefined ? (
          'All that the model has to go on, besides the name.'
        ) : (
          <span className="text-warn">Not saved yet, so a run would test the old one.</span>
        )
      }
      actions={actions}
    >
      <textarea
        aria-label="Description"
        value={text}
        onChange={({ target }) => onDraft(target.value === suite.description ? undefined : target.value)}
        className="field field-sizing-content block max-h-72 min-h-16 py-2 text-base"
      />
      <div className="flex items-start gap-4 text-xs">
        <div className="min-w-0 flex-1">
          <WordMatchSummary matches={matches} />
        </div>
        <span className={length > MAX_DESCRIPTION ? 'shrink-0 text-bad' : 'shrink-0 text-muted'}>
          {formatNumber(length)} of {formatNumber(MAX_DESCRIPTION)}
        </span>
      </div>
      {improving && <ImproveDialog suite={suite} onClose={() => setImproving(false)} />}
    </Block>
  );
}
