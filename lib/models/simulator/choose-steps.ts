import type { LoadedSkill } from './loaded-skill';
import type { Mention } from './mentions';
import type { Passage } from './passages';
import type { Toolbox } from './toolbox';
import { isCommon, sentencesOf, spaced, stemsOf } from './words';

/**
 * - `always`: a plain instruction.
 * - `if`: it has a condition.
 * - `topic`: it is listed for a purpose, as in a menu, a table or "for X, see Y".
 * - `otherwise`: for when no other step applies.
 * - `never`: it is forbidden, or is for after a failure.
 */
type Rule = 'always' | 'if' | 'topic' | 'otherwise' | 'never';

interface Candidate {
  mention: Mention;
  rule: Rule;
  /** The prompt's stems among the words that say what the step is for. */
  matched: string[];
  /** Whether it shares any word with the prompt, even one that every step of this skill might have. */
  isRelated: boolean;
}

const MAX_FILES = 5;
const MAX_ACTIONS = 6;

const FORBIDS = /\b(?:do not|don['’]t|never|must not|avoid|no need to)\W+(?:\w+\W+){0,3}$/i;
const AFTER_FAILURE = /\b(?:if|when|on)\b[^,]*\b(?:fails?|failure|goes wrong)\b/i;
const ASKED = /\b(?:user|asks?|asked|says|reports?)\b/i;
const OTHERWISE = /\b(?:otherwise|(?:anything|everything) else|(?:any|all) other|by default)\b|^\W*else\b/i;
const CONDITION = /\b(?:if|when|whenever|in case|on request|optional(?:ly)?)\b|如果/i;
const PURPOSE = /^\W*(?:(?:and|or|but) )?(?:for|to)\b|^[^:]{1,60}(?::|→|->|=>| [—–-] )/i;
const SEQUENCE = /^\W*(?:always|first|then|next|finally|start|begin|before|after(?:wards)?)\b|\b(?:always|first)\b/i;
const BARE_ORDER = /^\W*(?:run|call|execute)\W+(?:(?:python3?|bash|node)\W+)?$/i;
const PLAIN_HEADING =
  /^\W*(?:\d|(?:step|phase|instruction|usage|how|workflow|procedure|process|quick ?start|overview|what to do|task|rule|run))|^$/i;
const ASIDE_HEADING = /\b(?:troubleshoot|install|uninstall|maintenance|changelog)/i;

/** Words that any step may have, whatever it is for. */
const STEP_STEMS = stemsOf(
  'run call read load script tool reference asset py sh md txt python python3 bash argument request',
);
const VAGUE_STEMS = stemsOf(
  'detail info information full complete see refer consult check look background answer question',
);

/** The files to read and the scripts and tools to run for a prompt, in the body's order. */
export function chooseSteps(skill: LoadedSkill, mentions: Mention[], prompt: string, toolbox: Toolbox): Mention[] {
  const asked = new Set([...stemsOf(prompt)].filter((stem) => !STEP_STEMS.has(stem)));
  const ownName = stemsOf(skill.name);
  const tells = (stem: string): boolean => asked.has(stem) && !ownName.has(stem) && !isCommon(stem);

  const candidates = mentions.map((mention): Candidate => {
    const about = mention.kind === 'tool' ? (toolbox.find(mention.target)?.description ?? '') : '';
    const name = nameStemsOf(mention);
    const matched = [...new Set([...name, ...stemsOf(`${purposeOf(mention)} ${about}`)])].filter((stem) =>
      asked.has(stem),
    );
    const isNamed = name.length > 0 && name.every((stem) => asked.has(stem));
    const counts = isNamed || matched.some(tells) || matched.filter((stem) => !ownName.has(stem)).length > 1;
    return {
      mention,
      rule: ruleOf(mention, mentions, tells),
      matched: counts ? matched : [],
      isRelated: matched.length > 0,
    };
  });

  const allowed = candidates.filter(({ rule }) => rule !== 'never');
  const fitting = allowed.filter((each) => each.rule !== 'always' && isBestFit(each, allowed));
  const hasBranch =
    fitting.length > 0 || allowed.some(({ mention }) => [...stemsOf(mention.passage.heading)].some(tells));
  const plain = allowed.filter(({ rule }) => rule === 'always' || (rule === 'otherwise' && !hasBranch));
  const alongside = allowed.filter((each) => each.rule === 'if' && fitting.some((fit) => goesWith(each, fit)));
  const chosen = [...plain, ...fitting, ...alongside];
  chosen.push(...lastResort(allowed, chosen));

  // Of several mentions of one thing, the one that fits best has the right command line.
  const best = chosen.toSorted((a, b) => b.matched.length - a.matched.length);
  const distinct = best.filter(
    (each, n) => best.findIndex(({ mention }) => mention.target === each.mention.target) === n,
  );
  const kept = [...distinct.filter(isFile).slice(0, MAX_FILES), ...distinct.filter(isAction).slice(0, MAX_ACTIONS)];
  const place = ({ mention }: Candidate): number =>
    candidates.findIndex((each) => chosen.includes(each) && each.mention.target === mention.target);
  return kept.sort((a, b) => place(a) - place(b)).map(({ mention }) => mention);
}

/** A step loses to one that matches all the same words and more, and on a tie to an earlier one of its kind. */
function isBestFit(candidate: Candidate, all: Candidate[]): boolean {
  const { matched, mention } = candidate;
  if (matched.length === 0) return false;
  return !all.some((rival, n) => {
    if (areTogether(rival.mention, mention) || !matched.every((stem) => rival.matched.includes(stem))) return false;
    if (rival.rule === 'always' && rival.mention.target === mention.target) return false;
    if (isFile(rival) !== isFile(candidate) && rival.mention.passage.heading && rival.rule !== 'always') return false;
    if (rival.matched.length > matched.length) return true;
    return isAction(rival) && isAction(candidate) && rival.rule !== 'always' && n < all.indexOf(candidate);
  });
}

/** Under one condition, a list of like things is a choice; a numbered or mixed list is done whole. */
function goesWith(candidate: Candidate, fit: Candidate): boolean {
  const { passage, before, after } = candidate.mention;
  if (passage === fit.mention.passage || CONDITION.test(before + after) || PURPOSE.test(before)) return false;
  return (
    areTogether(candidate.mention, fit.mention) && (passage.kind === 'numbered' || isFile(candidate) !== isFile(fit))
  );
}

/** The skill fits, so a lone script is what it is for, and a file or two are worth a look. */
function lastResort(allowed: Candidate[], chosen: Candidate[]): Candidate[] {
  const listed = allowed.filter(
    ({ rule, mention }) => rule === 'topic' && !ASIDE_HEADING.test(mention.passage.heading),
  );
  const count = (candidates: Candidate[]): number => new Set(candidates.map(({ mention }) => mention.target)).size;
  const actions = allowed.filter(isAction);
  if (count(actions) === 1 && !chosen.some(isAction) && !actions.some(({ rule }) => rule === 'if')) {
    if (!chosen.some(({ rule }) => rule !== 'always')) return listed.filter(isAction).slice(0, 1);
  }
  if (chosen.length > 0) return [];
  const related = allowed.filter((each) => isFile(each) && each.isRelated);
  return [related, listed.filter(isFile)].find((files) => files.length > 0 && count(files) <= 2) ?? [];
}

/** `tells` says whether a stem is in the prompt and particular enough to pick a step. */
function ruleOf(mention: Mention, all: Mention[], tells: (stem: string) => boolean): Rule {
  const { passage, before, target } = mention;
  const context = conditionTextOf(mention);
  if (FORBIDS.test(before) || (AFTER_FAILURE.test(context) && !ASKED.test(context))) return 'never';
  if (OTHERWISE.test(context)) return 'otherwise';
  if (CONDITION.test(context) || /^(?:if|when) (?!to )/i.test(passage.heading)) return 'if';
  if (SEQUENCE.test(before) && PLAIN_HEADING.test(passage.heading)) return 'always';
  if (passage.kind === 'row' || ASIDE_HEADING.test(passage.heading)) return 'topic';

  const others = all.filter((other) => other.target !== target || other.passage.kind === 'code');
  const hasBranches = others.some(({ passage: { heading } }) => heading !== passage.heading);
  if (hasBranches && !PLAIN_HEADING.test(passage.heading) && ![...stemsOf(passage.heading)].some(tells)) return 'topic';
  const isOrdered =
    leadsOf(passage).some(({ kind }) => kind === 'numbered') || /^\W*(?:step|phase|\d)/i.test(passage.heading);
  if (isOrdered && !/^\W*for\b/i.test(before)) return 'always';
  if (SEQUENCE.test(before)) return 'always';
  if (BARE_ORDER.test(before) && !/\b(?:to|for)\b/i.test(mention.after)) return 'always';

  // Several things of a kind, side by side in no order, are a menu.
  const peers = others.filter(
    (other) =>
      (other.kind === 'file') === (mention.kind === 'file') &&
      other.passage.heading === passage.heading &&
      !areTogether(other, mention) &&
      !SEQUENCE.test(other.before),
  );
  if (mention.kind !== 'file') return peers.length > 0 || /^\W*for\b/i.test(before) ? 'topic' : 'always';
  const hasPurpose =
    PURPOSE.test(before) && [...stemsOf(before)].some((stem) => !VAGUE_STEMS.has(stem) && !STEP_STEMS.has(stem));
  const isIndexed = passage.kind === 'item' && stemsOf(before).size === 0 && stemsOf(mention.after).size > 0;
  return hasPurpose || (peers.length > 0 && (isIndexed || /^\W*for\b/i.test(mention.after))) ? 'topic' : 'always';
}

/** The words that may make a step conditional: its clause, an "if" that it carries on from, and what leads to it. */
function conditionTextOf({ passage, before, after, earlier }: Mention): string {
  const [, ...leads] = leadsOf(passage);
  const own = passage.kind === 'code' ? '' : `${before} ${after}`.replace(/`[^`]*`/g, '');
  const carried = /^\W*(?:then|also|next)\b/i.test(before) ? earlier.slice(-1) : [];
  return [own, ...carried, ...leads.map(({ text }) => sentencesOf(text).at(-1))].join('\n');
}

/** The words that say what a step is for. */
function purposeOf(mention: Mention): string {
  const { passage, before, after, earlier } = mention;
  // Example values say nothing about what a command is for.
  const command = mention.kind === 'script' ? after.replace(/"[^"]*"|<[^>]*>/g, '') : after;
  const label = earlier.length === 1 && !/[`/]/.test(earlier.join()) ? earlier : [];
  return [passage.heading, ...label, before, command, conditionTextOf({ ...mention, after: '' })].join('\n');
}

function nameStemsOf({ target }: Mention): string[] {
  return [...stemsOf(spaced(target.replace(/^.*\/|\.\w+$/g, '')))].filter((stem) => !VAGUE_STEMS.has(stem));
}

function leadsOf(passage: Passage): Passage[] {
  return passage.lead ? [passage, ...leadsOf(passage.lead)] : [passage];
}

/** Whether two mentions are parts of one instruction. */
function areTogether(a: Mention, b: Mention): boolean {
  if (a.passage === b.passage) return a.earlier.length === b.earlier.length || SEQUENCE.test(a.before + b.before);
  const [first, second] = [a.passage, b.passage];
  const shareCondition = first.lead === second.lead && first.kind !== 'code' && CONDITION.test(first.lead?.text ?? '');
  return shareCondition || (a.target === b.target && (first.lead === second || second.lead === first));
}

function isFile({ mention }: Candidate): boolean {
  return mention.kind === 'file';
}

function isAction(candidate: Candidate): boolean {
  return !isFile(candidate);
}
