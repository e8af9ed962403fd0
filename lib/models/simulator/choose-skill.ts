import { code, plain } from './markdown';
import { type Move, say } from './move';
import { quoteError } from './quote-result';
import { type Match, rankSkills, type SkillSummary } from './ranking';
import { readCatalogue, readSearchResult } from './read-catalogue';
import { promptsOf, type Task } from './task';
import type { Toolbox } from './toolbox';
import { type Exchange, hasFailed } from './turns';
import { isCommon, sentencesOf, stemsOf, wordsOf } from './words';

const MAX_LISTED = 8;
const ASKS_WHAT_THERE_IS = /^\W*(?:(?:what|which|list|show)\b.{0,30}\bskills\b.{0,30}|what can you do|help)\W*$/i;

/** The best skill for the task, or else the move that will find it or say that there is none. */
export function chooseSkill(task: Task, system: string, toolbox: Toolbox): SkillSummary | Move {
  const resultOf = (tool: string): Exchange | undefined =>
    task.exchanges.findLast(({ name }) => name === toolbox.nameOf(tool));
  // The catalogue is listed anew for each request, as the author may have changed it.
  const listing = resultOf('list_skills');
  if (!listing && toolbox.find('list_skills')) return { call: toolbox.nameOf('list_skills'), args: {} };
  if (listing && hasFailed(listing)) return say(quoteError(listing));
  const local = readCatalogue(listing ? listing.result.result : system);
  if (ASKS_WHAT_THERE_IS.test(task.prompt)) return say(...describeCatalogue(local));

  const search = resultOf('search_skills');
  if (search && hasFailed(search)) return say(quoteError(search));
  const skills = search ? [...local, ...readSearchResult(search.result.result)] : local;
  const rankings = promptsOf(task).map((prompt) => rankSkills(prompt, skills));
  const best = rankings.map(([first]) => first).find((match) => match?.fits);
  const chosen = skills.find(({ name }) => name === best?.name);
  if (chosen) return chosen;

  const query = searchQuery(task);
  if (!search && query && toolbox.find('search_skills'))
    return { call: toolbox.nameOf('search_skills'), args: { query } };
  return noneFits(task.prompt, rankings[0]?.[0], local, search !== undefined);
}

function searchQuery(task: Task): string {
  const words = wordsOf(promptsOf(task).join('\n').slice(0, 2000)).filter(({ stem }) => !isCommon(stem));
  return [...new Set(words.map(({ text }) => text.toLowerCase()))].slice(0, 12).join(' ');
}

function noneFits(prompt: string, closest: Match | undefined, skills: SkillSummary[], searched: boolean): Move {
  const where = searched ? ', here or in the registry' : '';
  const opening = stemsOf(prompt.slice(0, 2000)).size === 0 ? 'That needs no skill' : `No skill fits that${where}`;
  const shared = closest?.matchedWords.slice(0, 5).map((word) => `“${plain(word)}”`);
  return say(
    `${opening}, so I loaded none. I am a simulator: I match your words to each skill's name and description.`,
    closest && `The closest is ${code(closest.name)}, which shares only ${shared?.join(', ')} with your prompt.`,
    ...describeCatalogue(skills),
  );
}

function describeCatalogue(skills: SkillSummary[]): string[] {
  if (skills.length === 0) return ['The catalogue is empty.'];
  const rows = skills
    .slice(0, MAX_LISTED)
    .map(
      ({ name, description }) =>
        `- ${code(name)}: ${plain(sentencesOf(description.replace(/\s+/g, ' '))[0] ?? '', 140)}`,
    );
  if (skills.length > MAX_LISTED) rows.push(`- and ${skills.length - MAX_LISTED} more`);
  return ['These skills are on offer:', rows.join('\n')];
}
