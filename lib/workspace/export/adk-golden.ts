import type { Replay } from '../../evals/goldens/replay';
import { comparableField } from '../../trace/allowances';
import type { JsonObject } from '../../trace/event';
import { listedSkills } from '../../trace/listing';
import type { Entry } from '../../trace/notes';
import { isPromptEvent, type Recording } from '../../trace/recording';
import type { Step } from '../../trace/step';
import { stepsIn } from '../../trace/steps';

/** `adk test` wants every event equal, word for word. Undefined if it will find them so. */
export function whyAdkFails(
  { entries }: Recording,
  { result, entries: replayed }: Replay,
  lostSkills: readonly string[],
): string | undefined {
  const steps = stepsIn(entries);
  const now = stepsByCall(replayed);
  const prompts = entries.map(({ event }) => event).filter(isPromptEvent);
  if (result.status === 'partial') return `the recording stands in for ${result.standIns.join(', ')}`;
  if (result.status !== 'passed') return "it does not pass from the agent's own state, with every skill on";
  if (prompts.some(({ content }) => content?.parts.some(({ text }) => text === undefined)))
    return 'adk test drops attachments';
  if (prompts[0]?.content?.parts.length !== 1) return 'adk test sends only the first part of the first prompt';
  if (steps.some(({ kind, changes }) => kind !== 'call' && changes.length > 0))
    return 'its state is changed from outside';
  if (steps.some(({ kind }) => kind === 'ending')) return 'adk test cannot replay a turn that ends without a reply';
  if (steps.some(({ response }) => response?.lifecycle_notice))
    return "an ephemeral skill's state holds a random turn id";
  const isLost = (step: Step): boolean =>
    lostSkills.some((name) => step.skill === name || listedSkills(now.get(step.call?.id) ?? step)?.has(name));
  if (steps.some(isLost)) return 'it shows a skill that is left out';
  const worded = steps.find((step) => hasOurWording(step, now.get(step.call?.id)));
  if (worded) return `the result of ${worded.name} is in Skillyard's words, and ADK has its own`;
  const unfilled = [...now.values()].some(({ tool, notes }) => tool === 'load_skill' && notes?.warnings);
  if (unfilled || replayed.some(({ notes }) => notes.request?.missingState))
    return 'ADK ends a turn at a placeholder that has no value';
  return undefined;
}

/** A text that may be worded freely, and that the recording has just as Skillyard says it. */
function hasOurWording({ response = {} }: Step, now: Step | undefined): boolean {
  const ours = now?.response ?? {};
  if (!now?.tool && !now?.notes?.notOffered && !ours.error_code) return false;
  return Object.keys(response).some((key) => {
    const value = response[key];
    if (typeof value !== 'string') return false;
    const isFree = typeof comparableField(response, key) !== 'string';
    // A traceback holds a temporary path in ADK, whoever recorded it.
    return isFree ? value === ours[key] || value.includes('Traceback (') : /\n\[cut here: \d+ more bytes/.test(value);
  });
}

/** The recording, with what Skillyard only takes note of brought up to date: the catalogue, and `resources`. */
export function asAdkReplays({ entries }: Recording, replay: Replay): Entry[] {
  const now = stepsByCall(replay.entries);
  const updated = (id: string, response: JsonObject): JsonObject => {
    const step = now.get(id);
    if (step?.tool === 'load_skill') return { ...response, resources: step.response?.resources };
    return step && listedSkills(step) ? { ...response, result: step.response?.result } : response;
  };
  return entries.map(({ event, notes }) => {
    const parts = event.content?.parts.map(({ functionResponse: result, ...part }) =>
      result ? { ...part, functionResponse: { ...result, response: updated(result.id, result.response) } } : part,
    );
    return { event: event.content && parts ? { ...event, content: { ...event.content, parts } } : event, notes };
  });
}

function stepsByCall(entries: readonly Entry[]): Map<string | undefined, Step> {
  return new Map(stepsIn(entries).map((step) => [step.call?.id, step]));
}
