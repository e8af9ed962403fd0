import { useDeferredValue, useMemo } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import type { TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import { matchWords, type WordMatch } from '@/lib/evals/triggers/word-match';

/** Ranks the prompts against a description that may not be saved yet. Typing never waits for it. */
export function useWordMatch(skill: string, description: string, queries: readonly TriggerQuery[]): WordMatch[] {
  const { skills } = useWorkspace();
  const typed = useDeferredValue(description);
  return useMemo(() => {
    const catalogue = skills.flatMap(({ name, description, standing }) =>
      standing === 'offered' && name && name !== skill ? { name, description: description ?? '' } : [],
    );
    // Of two that score the same the first wins, so the skill keeps its place among the others.
    const place = skills.filter(({ standing }) => standing === 'offered').findIndex(({ name }) => name === skill);
    return matchWords(skill, catalogue.toSpliced(Math.max(0, place), 0, { name: skill, description: typed }), queries);
  }, [skills, skill, typed, queries]);
}
