import { useDeferredValue, useMemo } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import type { TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import { matchWords, startsAlike, type WordMatch } from '@/lib/evals/triggers/word-match';

export interface WordMatches {
  /** One for each prompt. */
  prompts: WordMatch[];
  alike: ReturnType<typeof startsAlike>;
}

/** Ranks the prompts against a description that may not be saved yet. Typing never waits for it. */
export function useWordMatch(skill: string, description: string, queries: readonly TriggerQuery[]): WordMatches {
  const { skills } = useWorkspace();
  const typed = useDeferredValue(description);
  return useMemo(() => {
    const others = skills.flatMap(({ name, description, standing }) =>
      standing === 'offered' && name && name !== skill ? { name, description: description ?? '' } : [],
    );
    // Of two that score the same the first wins, so the skill keeps its place among the others.
    const place = skills.filter(({ standing }) => standing === 'offered').findIndex(({ name }) => name === skill);
    const catalogue = others.toSpliced(Math.max(0, place), 0, { name: skill, description: typed });
    return { prompts: matchWords(skill, catalogue, queries), alike: startsAlike(skill, catalogue) };
  }, [skills, skill, typed, queries]);
}
