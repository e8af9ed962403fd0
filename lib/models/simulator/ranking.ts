import { isCommon, sentencesOf, type Word, wordsOf } from './words';

export interface SkillSummary {
  name: string;
  description: string;
}

export interface Match {
  name: string;
  score: number;
  /** The prompt's words that the skill's name or description has too, as the prompt spells them. */
  matchedWords: string[];
  /** Whether the match is good enough to load the skill. */
  fits: boolean;
}

interface Profile {
  name: string;
  nameStems: Set<string>;
  /** How often each stem, and each pair of neighbouring stems, occurs. */
  counts: Map<string, number>;
  length: number;
}

interface PromptWord extends Word {
  /** Less than 1 for quoted text, which is more often the material than the request. */
  weight: number;
  /** A name, a place or what follows a colon: no description is expected to have it. */
  isValue: boolean;
  sentence: number;
}

// BM25's usual constants.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;

const NAME_BONUS = 1;
const PAIR_WEIGHT = 0.5;
const MINOR_WEIGHT = 0.4;
const FIRST_WORD_WEIGHT = 1.25;
const NAMED_OUTRIGHT = 100;
const MAX_PROMPT = 10_000;

const QUOTED = /"[^"]*"|“[^“”]*”|(?<!\w)'[^']*'(?!\w)|```[\s\S]*?```/g;
const RULES_OUT =
  /\b(?:(?:do not|don['’]t|never|not to be) (?:use|used|trigger|activate|load|invoke)|not (?:for|intended|meant))\b.*/i;
const POINTS_ELSEWHERE = /\b(?:see|use|prefer) (?:the )?[`'"]?([\w-]+)/gi;

type Ranker = (prompt: string) => Match[];

const rankers = new WeakMap<readonly SkillSummary[], Ranker>();

/** Skills that share a word with the prompt: those that fit first, then by score. A list is indexed only once. */
export function rankSkills(prompt: string, skills: readonly SkillSummary[]): Match[] {
  const rank = rankers.get(skills) ?? createRanker(skills);
  rankers.set(skills, rank);
  return rank(prompt);
}

function createRanker(skills: readonly SkillSummary[]): Ranker {
  const profiles = profilesOf(skills);
  const meanLength = profiles.reduce((sum, { length }) => sum + length, 0) / profiles.length || 1;
  const holders = new Map<string, number>();
  for (const { counts } of profiles) for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);

  function relevance({ counts, length, nameStems }: Profile, term: string): number {
    const count = counts.get(term);
    if (!count) return 0;
    const held = holders.get(term) ?? 0;
    const rarity = Math.log(1 + (profiles.length - held + 0.5) / (held + 0.5));
    const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / meanLength);
    return rarity * ((count * (SATURATION + 1)) / (count + damping) + (nameStems.has(term) ? NAME_BONUS : 0));
  }

  return (wholePrompt) => {
    const prompt = wholePrompt.slice(0, MAX_PROMPT);
    const sequence = promptWords(prompt);
    const words = [...new Map(sequence.toSorted((a, b) => a.weight - b.weight).map((w) => [w.stem, w])).values()];
    words.sort((a, b) => a.at - b.at);
    const pairs = [...new Set(pairsOf(sequence))];
    const identifiers = new Set(prompt.toLowerCase().match(/\w+(?:[-_]\w+)+|\w+(?= skill\b)/g));

    const matches = profiles.flatMap((profile): Match[] => {
      const matched = words.filter(({ stem }) => profile.counts.has(stem));
      const isNamed = identifiers.has(profile.name);
      if (matched.length === 0 && !isNamed) return [];
      const phrases = pairs.filter((pair) => profile.counts.has(pair));
      let score = isNamed ? NAMED_OUTRIGHT : 0;
      for (const word of matched) score += importance(word) * relevance(profile, word.stem);
      for (const pair of phrases) score += PAIR_WEIGHT * relevance(profile, pair);
      const fits = isNamed || isEnough(profile, words, matched, phrases.length);
      return [{ name: profile.name, score, matchedWords: matched.map(({ text }) => text), fits }];
    });
    return matches.sort((a, b) => Number(b.fits) - Number(a.fits) || b.score - a.score);
  };
}

/** A prompt's first word is often its verb. */
function importance({ stem, weight, at }: PromptWord): number {
  return weight * (isCommon(stem) ? MINOR_WEIGHT : 1) * (at === 0 ? FIRST_WORD_WEIGHT : 1);
}

/** The fewer telling words a skill shares with the prompt, the more of the prompt they must make up. */
function isEnough({ nameStems }: Profile, words: PromptWord[], matched: PromptWord[], phrases: number): boolean {
  const telling = matched.filter(({ stem }) => !isCommon(stem));
  const inName = matched.filter(({ stem }) => nameStems.has(stem));
  const evidence =
    telling.reduce((sum, { weight }) => sum + weight, 0) +
    Number(phrases > 0) +
    Number(inName.length === nameStems.size || inName.some((word) => telling.includes(word))) / 2;
  // Sentences with no match in them are taken for background, unless the match is a single word of a description.
  const near =
    evidence > 1 ? words.filter((word) => matched.some(({ sentence }) => sentence === word.sentence)) : words;
  const missed = near.filter((word) => word.weight === 1 && !word.isValue && !matched.includes(word));
  const share = matched.length / (matched.length + missed.length);
  if (evidence >= 2.5) return true;
  if (evidence >= 1.5) return share >= 1 / 4;
  if (evidence >= 1) return share > 1 / 3;
  return share === 1 && (matched.length > 1 || inName.length * 2 >= nameStems.size);
}

function promptWords(prompt: string): PromptWord[] {
  const quotes = [...prompt.matchAll(QUOTED)].map(({ 0: text, index }) => ({ from: index, to: index + text.length }));
  const colon = `${prompt}: `.search(/:\s/);
  const stops = [...prompt.matchAll(/[.!?]\s/g)];
  return wordsOf(prompt).map((word) => ({
    ...word,
    sentence: stops.findIndex(({ index }) => index > word.at),
    weight: quotes.some(({ from, to }) => from < word.at && word.at < to) ? MINOR_WEIGHT : 1,
    isValue: word.at > colon || isValue(word.text, prompt.slice(Math.max(0, word.at - 24), word.at)),
  }));
}

function isValue(word: string, before: string): boolean {
  return (
    /\d/.test(word) ||
    (/^\p{Lu}/u.test(word) && /[^.!?\s] $/.test(before)) ||
    /\b(?:in|at) (?!the |an? )(?:\w+ )?$/.test(before)
  );
}

/** What a description rules out does not count for it, and what it sends to another skill counts for that one. */
function profilesOf(skills: readonly SkillSummary[]): Profile[] {
  const texts = new Map(skills.map(({ name }) => [name, [name]]));
  for (const { name, description } of skills) {
    for (const sentence of sentencesOf(description.replace(/\s+/g, ' '))) {
      const others = /^for\b|\binstead\b/i.test(sentence) ? [...sentence.matchAll(POINTS_ELSEWHERE)] : [];
      const owner = others.map((found) => found[1] ?? '').find((other) => texts.has(other)) ?? name;
      texts.get(owner)?.push(sentence.replace(RULES_OUT, ''));
    }
  }
  return [...texts].map(([name, sentences]) => {
    const counts = new Map<string, number>();
    let length = 0;
    for (const clause of sentences.flatMap((sentence) => sentence.split(/[,;:()]/))) {
      const words = wordsOf(clause);
      length += words.length;
      for (const term of [...words.map(({ stem }) => stem), ...pairsOf(words)])
        counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return { name, nameStems: new Set(wordsOf(name).map(({ stem }) => stem)), counts, length };
  });
}

function pairsOf(words: Word[]): string[] {
  return words.slice(1).map(({ stem }, n) => `${words[n]?.stem} ${stem}`);
}
