import { attachmentOf } from './attachments';
import { describeCall, describeResult } from './describe-call';
import { callsOf, type JsonObject, responsesOf, textOf } from './event';
import { oneLine, oneLineOfMarkdown } from './format';
import type { Entry } from './notes';
import { isPromptEvent } from './recording';
import { applyEvent, withoutTempKeys } from './state';
import type { StateChange, Step, Turn } from './step';
import { estimateTokens } from './tokens';

/**
 * Groups a chat's entries into turns of steps. `earlier` is the result for the same chat when it was shorter:
 * its finished turns are kept as they are, so a growing chat costs only its last turn.
 */
export function turnsOf(entries: readonly Entry[], initialState: JsonObject = {}, earlier: Turn[] = []): Turn[] {
  const turns = earlier.slice(0, -1);
  const from = earlier.at(-1)?.start ?? 0;
  let state = earlier.at(-1)?.stateBefore ?? withoutTempKeys(initialState);
  let turn: Turn | undefined;
  let waiting: Step[] = [];

  for (const [offset, entry] of entries.slice(from).entries()) {
    const index = from + offset;
    const { event } = entry;
    if (isPromptEvent(event) || event.errorCode) {
      for (const step of waiting) step.outcome = 'unanswered';
      waiting = [];
    }
    if (!turn || isPromptEvent(event)) {
      turn = {
        number: turns.length + 1,
        start: index,
        end: index,
        prompt: isPromptEvent(event) ? textOf(event.content) : '',
        stateBefore: state,
        toolPrefix: entry.notes.turn?.toolPrefix,
        steps: [],
      };
      const attached = isPromptEvent(event) ? event.content?.parts.filter(attachmentOf) : undefined;
      if (attached?.length) turn.attached = attached;
      turns.push(turn);
    }
    turn.end = index + 1;
    if (event.partial) continue;

    const answered = answerCalls(waiting, entry, index);
    const started = stepsOf(entry, index, turn.toolPrefix);
    if (event.actions?.stateDelta) {
      if (answered.length + started.length === 0) started.push(newStep('state', index));
      assignChanges([...answered, ...started], state, event.actions.stateDelta);
      state = applyEvent(state, event);
    }
    turn.steps.push(...started);
    waiting = [...waiting, ...started].filter((step) => step.outcome === 'pending');
  }
  return turns;
}

const folded = new WeakMap<readonly Entry[], Step[]>();

/** The steps of a run that is over. A replay asks for them many times, so they are kept. */
export function stepsIn(entries: readonly Entry[]): readonly Step[] {
  const steps = folded.get(entries) ?? turnsOf(entries).flatMap((turn) => turn.steps);
  folded.set(entries, steps);
  return steps;
}

function newStep(kind: Step['kind'], entryIndex: number, fields: Partial<Step> = {}): Step {
  const blank = { name: kind, subject: '', outcome: 'ok' as const, tokens: 0, changes: [] };
  return { id: String(entryIndex), kind, entryIndex, ...blank, ...fields };
}

function stepsOf(entry: Entry, index: number, prefix: string | undefined): Step[] {
  const { event, notes } = entry;
  const text = textOf(event.content);
  const said = { text, subject: oneLine(text), tokens: estimateTokens(text) };
  if (isPromptEvent(event)) return [newStep('prompt', index, said)];

  const steps: Step[] = [];
  const thought = event.content?.parts?.map((part) => (part.thought ? (part.text ?? '') : '')).join('');
  if (text.trim() || thought)
    steps.push(newStep('reply', index, { ...said, subject: oneLineOfMarkdown(text), thought }));
  for (const [position, call] of callsOf(event.content).entries()) {
    steps.push(
      newStep('call', index, {
        ...describeCall(call, prefix),
        id: `${index}.${position + 1}`,
        name: call.name,
        outcome: event.errorCode ? 'unanswered' : 'pending',
        tokens: estimateTokens(call.name) + estimateTokens(call.args),
        call,
        forced: notes.forced,
      }),
    );
  }
  if (event.errorCode) {
    const problem = event.errorMessage ?? `The model stopped without a reply (${event.errorCode}).`;
    const ending = { id: `${index}.end`, name: event.errorCode, subject: oneLine(problem), problem };
    steps.push(newStep('ending', index, { ...ending, outcome: 'error', text: notes.unfinishedText }));
  }
  if (steps[0]) steps[0].modelMs = notes.request?.durationMs;
  return steps;
}

/** Gives each result of an entry to the call that waits for it, and returns those calls. */
function answerCalls(waiting: Step[], { event, notes }: Entry, index: number): Step[] {
  return responsesOf(event.content).flatMap(({ id, name, response = {} }) => {
    // Some recordings have no call ids; their results come in the order of the calls.
    const step = waiting.find(({ call, outcome }) => outcome === 'pending' && call?.id === id && call?.name === name);
    if (!step) return [];
    const callNotes = notes.calls?.[id];
    return Object.assign(step, describeResult(step, response, callNotes), {
      response,
      resultIndex: index,
      notes: callNotes,
      durationMs: callNotes?.durationMs,
      tokens: step.tokens + estimateTokens(response),
    });
  });
}

/** Puts each change on the step that made it. Without notes to tell, a load is the likeliest cause. */
function assignChanges(steps: Step[], state: JsonObject, delta: JsonObject): void {
  const current = new Map(Object.entries(state));
  const change = (values: JsonObject): StateChange[] =>
    Object.entries(withoutTempKeys(values)).map(([key, after]) => {
      const before = current.get(key);
      current.set(key, after);
      return { key, before, after };
    });

  for (const step of steps) step.changes = change(step.notes?.stateDelta ?? {});
  const explained = new Set(steps.flatMap((step) => step.changes.map(({ key }) => key)));
  const rest = Object.fromEntries(Object.entries(delta).filter(([key]) => !explained.has(key)));
  const cause = steps.findLast((step) => step.level === 'L2' && step.outcome !== 'error') ?? steps.at(-1);
  cause?.changes.push(...change(rest));
}

/** A change in a few words: the names that a list gained and lost, else the new value. */
export function describeChange({ before, after }: StateChange): string {
  const old = before ?? [];
  if (Array.isArray(old) && Array.isArray(after) && [...old, ...after].every((item) => typeof item === 'string')) {
    const gained = after.filter((name) => !old.includes(name)).map((name) => `+ ${name}`);
    const lost = old.filter((name) => !after.includes(name)).map((name) => `− ${name}`);
    if (gained.length + lost.length > 0) return oneLine([...gained, ...lost].join(' '));
  }
  return oneLine(`= ${JSON.stringify(after)}`);
}
