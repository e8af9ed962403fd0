import { runsScript } from './describe-call';
import type { Entry, RequestNotes } from './notes';
import type { Step } from './step';

/** Estimated tokens in the model's context, by what they are spent on. */
interface ContextUse {
  /** The system instruction, the tool schemas and the conversation. */
  chat: number;
  L1: number;
  L2: number;
  L3: number;
}

/** The context as it stands after the last of `steps`, given the notes of the request that carries it. */
export function contextUse(steps: readonly Step[], request: RequestNotes | undefined): ContextUse {
  const { system = 0, tools = 0, catalogue = 0 } = request?.headTokens ?? {};
  const use = { chat: system + tools, L1: catalogue, L2: 0, L3: 0 };
  for (const step of steps) {
    const hidden = step.tool === 'load_skill' && step.skill && request?.hiddenSkills?.includes(step.skill);
    if (!hidden) use[step.level ?? 'chat'] += step.tokens;
  }
  return use;
}

/** The same chat's context, had every skill stood in the prompt: nothing is loaded or read, but scripts still run. */
export function tokensUpFront(steps: readonly Step[], use: ContextUse, allSkills: number): number {
  const scripts = steps.reduce((sum, step) => sum + (step.level && runsScript(step) ? step.tokens : 0), 0);
  return use.chat + use.L1 + scripts + allSkills;
}

/** The entry of the last model call at or before `index`. */
export function requestUpTo(entries: readonly Entry[], index: number): number | undefined {
  for (let at = index; at >= 0; at--) if (entries[at]?.notes.request) return at;
  return undefined;
}

/** The entry of the first model call at or after `index`, in the same turn. */
export function requestFrom(entries: readonly Entry[], index: number): number | undefined {
  for (let at = index; at < entries.length; at++) {
    if (at > index && entries[at]?.notes.turn) break;
    if (entries[at]?.notes.request) return at;
  }
  return undefined;
}

/** The entry of the model call that shows what a step led to; failing that, of the latest one before it. */
export function requestAfter(entries: readonly Entry[], step: Step): number | undefined {
  return requestFrom(entries, step.resultIndex ?? step.entryIndex) ?? requestUpTo(entries, step.entryIndex);
}
