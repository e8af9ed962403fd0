import { stemmer } from 'stemmer';

export interface Word {
  /** As it was written. */
  text: string;
  stem: string;
  /** Its offset in the text. */
  at: number;
}

function listOf(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** Words that say nothing about a topic: grammar, courtesy, and the phrasing that all skills share. */
const STOP_WORDS = new Set(
  listOf(`
    a about above actually after again all also always am an and any anyone anything are aren as at be because been
    before being below best between both but by bye can cannot could couldn d did didn do does doesn doing don done
    down during e each either else etc even ever every few for from further g get gets getting give go going good
    goodbye got great had has hasn have haven having he hello help helps her here hey hi him his how i if in including
    into is isn it its just kindly know let like ll lot m many may maybe me might mine more most much must my need
    needed needs no nor not now of off oh ok okay on once one only onto or other our ours out over own per please re
    really right s same say says she should shouldn show so some someone something sorry such sure t tell than thank
    thanks that the their them then there these they thing things this those though through to today tomorrow tonight
    too under until up us use used uses using ve very via want wanted wants was wasn way we well were what whatever
    when whenever where whether which while who whom whose why will with within without won would yes yet you your
    ask asked asking asks mention mentions skill skills user users
  `),
);

/** Words so common in requests that one of them is no evidence of a topic. */
const COMMON_STEMS = new Set(
  listOf(`
    add answer back bad base big build call case change check come create current data day different easy end
    example explain far fetch file find first fix follow full general generate high hour idea information item keep
    kind large last learn life line list little live long look love low make mean minute month morning move name new
    next nice night number old open part people person place play point problem provide put question read ready real
    request result run second see set short simple small start step stop take talk task think time top try turn two
    type understand update value week word work world write year
  `).map(stemmer),
);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]+)|(?<![\p{L}\p{N}])\p{L}[/&]\p{L}(?![\p{L}\p{N}])|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}(?:\+\+|#)?`,
  'gu',
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

export function isCommon(stem: string): boolean {
  return COMMON_STEMS.has(stem);
}

/** The words that carry meaning. Scripts without spaces are cut into overlapping pairs of characters. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: token, 1: unspaced, index: at } of text.matchAll(TOKEN)) {
    if (unspaced) {
      for (let n = 0; n < Math.max(1, token.length - 1); n++) {
        const pair = token.slice(n, n + 2);
        words.push({ text: pair, stem: pair, at: at + n });
      }
    } else if (!isStopWord(token) && !/^\d+$/.test(token)) {
      words.push({ text: token, stem: stemOf(token), at });
    }
  }
  return words;
}

export function stemsOf(text: string): Set<string> {
  return new Set(wordsOf(text).map(({ stem }) => stem));
}

/** `getWindSpeed`, `get_wind_speed` and `--wind-speed` as separate words. */
export function spaced(identifier: string): string {
  return identifier
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]+/gu, ' ')
    .trim()
    .toLowerCase();
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?]["'”’)*]{0,3})\s+|(?<=[。！？])|\n/);
}

/** Stemming is most of the cost of reading a large catalogue, in which the same words recur. */
const knownStems = new Map<string, string>();

function stemOf(word: string): string {
  if (knownStems.size > 50_000) knownStems.clear();
  const stem = knownStems.get(word) ?? newStem(word);
  knownStems.set(word, stem);
  return stem;
}

function newStem(word: string): string {
  const plain = /^\w+$/.test(word) ? word : word.normalize('NFKD').replace(/[\u0300-\u036f/&]/g, '');
  // The stemmer knows only American spelling.
  return stemmer(plain.toLowerCase().replace(/(?<=\w{3}[iy])s(?=(e[ds]?|ing|ations?)$)/, 'z'));
}
