import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useSuite } from './evals-data';
import { openEvals } from './evals-tab';
import { useWordMatch } from './use-word-match';
import { WordMatchSummary } from './word-match-summary';

const NO_PROMPTS: never[] = [];

export function WordMatchStrip({ skill, description }: { skill: string; description: string }): ReactNode {
  const queries = useSuite(skill).data?.triggerSet.queries;
  const matches = useWordMatch(skill, description, queries ?? NO_PROMPTS);
  if (matches.prompts.length + matches.alike.length === 0) return null;
  return (
    <div className="flex shrink-0 items-start gap-2 border-t py-1 pr-2 pl-3.5 text-xs">
      <div className="min-w-0 flex-1 py-0.75">
        <WordMatchSummary matches={matches} />
      </div>
      <Button look="link" onClick={() => openEvals(skill)}>
        Trigger test
      </Button>
    </div>
  );
}
