import { type Match, rankSkills, type SkillSummary } from '../../models/simulator/ranking';
import type { TriggerQuery } from './trigger-set';

/** A neighbour collides with the skill once it scores this share of the skill's own score. */
const CLOSE = 0.6;
const ALIKE_FROM = 60;

/** How the simulator's ranking sees one prompt. It says nothing of what a language model would do. */
export interface WordMatch {
  /** The skill's place, from 1, among those that share a word with the prompt. */
  rank?: number;
  words: string[];
  /** Whether the simulator would load the skill. */
  wins: boolean;
  agrees: boolean;
  /** The neighbour that takes a prompt meant for the skill, or comes close to. */
  rival?: Match;
}

interface Collision {
  name: string;
  prompts: number;
  words: string[];
}

export function matchWords(
  skill: string,
  catalogue: readonly SkillSummary[],
  queries: readonly TriggerQuery[],
): WordMatch[] {
  return queries.map(({ query, should_trigger }) => {
    const ranking = rankSkills(query, catalogue);
    const place = ranking.findIndex(({ name }) => name === skill);
    const own = ranking[place];
    const wins = place === 0 && own?.fits === true;
    const other = ranking.find(({ name }) => name !== skill);
    const collides = should_trigger && other?.fits && (!wins || other.score >= own.score * CLOSE);
    return {
      rank: own && place + 1,
      words: own?.matchedWords ?? [],
      wins,
      agrees: wins === should_trigger,
      rival: collides ? other : undefined,
    };
  });
}

/** The neighbours that compete for the skill's prompts, the worst first. */
export function collisionsOf(matches: readonly WordMatch[]): Collision[] {
  const rivals = matches.flatMap(({ rival }) => rival ?? []);
  return [...new Set(rivals.map(({ name }) => name))]
    .map((name) => {
      const own = rivals.filter((rival) => rival.name === name);
      const words = own.flatMap(({ matchedWords }) => matchedWords.map((word) => word.toLowerCase()));
      return { name, prompts: own.length, words: [...new Set(words)] };
    })
    .sort((a, b) => b.prompts - a.prompts);
}

/** Agents that trim a long catalogue keep only the start of each description, and could not tell these apart. */
export function startsAlike(skill: string, catalogue: readonly SkillSummary[]): { name: string; characters: number }[] {
  const plain = (text = ''): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
  const own = plain(catalogue.find(({ name }) => name === skill)?.description);
  return catalogue.flatMap(({ name, description }) => {
    const other = plain(description);
    let characters = 0;
    while (characters < own.length && own[characters] === other[characters]) characters++;
    return name !== skill && own && (characters >= ALIKE_FROM || own === other) ? { name, characters } : [];
  });
}
