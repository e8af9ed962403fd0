import { type Question, questionIn } from './question';
import type { Exchange, Turn } from './turns';
import { wordsOf } from './words';

/** One request of the person's. It spans several turns if the simulator had to ask. */
export interface Task {
  prompt: string;
  /** The person's replies, each with the parameter that was asked for. */
  answers: { parameter: string; text: string }[];
  /** The skill in use when the simulator asked. */
  skill?: string;
  exchanges: Exchange[];
  /** The task that a prompt such as "And in Oslo?" carries on from. */
  previous?: Task;
  isCancelled?: boolean;
  /** The files that were attached last. */
  files?: Turn['files'];
}

const CANCELS =
  /^(?:never ?mind|cancel|stop|forget (?:it|that)|no,? thanks?(?: you)?|skip(?: it)?|i don['’]?t know)\W*$/i;
const CARRIES_ON = /^(?:and|(?:what|how) about|same (?:for|in|with)|now (?:for|in|with))\b/i;
const QUESTION = /^(?:what|how|who|where|when|why|which|can|could|would|will|is|are|do|does)\b.* .* .*\?$/is;

/** Whether the turn after a question holds a new request, and no answer. */
type RequestTest = (reply: Turn, asked: Question, task: Task) => boolean;

export function currentTask(turns: Turn[], isRequest: RequestTest): Task {
  let task: Task = { prompt: '', answers: [], exchanges: [] };
  turns.forEach((turn, n) => {
    const { exchanges } = turn;
    const prompt = turn.prompt.trim();
    const asked = questionIn(turns[n - 1]?.answer ?? '');
    if (asked && CANCELS.test(prompt)) {
      task = { prompt, answers: [], exchanges, isCancelled: true };
    } else if (asked && (CARRIES_ON.test(prompt) || !(QUESTION.test(prompt) || isRequest(turn, asked, task)))) {
      const answers = [...task.answers, { parameter: asked.parameter, text: prompt }];
      task = { ...task, skill: asked.skill, answers, exchanges: [...task.exchanges, ...exchanges] };
    } else {
      const carriesOn = n > 0 && CARRIES_ON.test(prompt) && wordsOf(prompt).length <= 5;
      task = { prompt, answers: [], exchanges, previous: carriesOn ? task : undefined };
    }
  });
  return { ...task, files: turns.findLast(({ files }) => files?.length)?.files };
}

/** The task's prompt, then those that it carries on from, newest first. */
export function promptsOf(task: Task): string[] {
  const prompts: string[] = [];
  for (let each: Task | undefined = task; each && prompts.length < 10; each = each.previous) prompts.push(each.prompt);
  return prompts;
}
