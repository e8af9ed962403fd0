import { createContext, use, useDeferredValue, useMemo, useRef } from 'react';
import type { JsonObject } from '@/lib/trace/event';
import { failedLineOf } from '@/lib/trace/failed-line';
import { type SkillUse, skillUses } from '@/lib/trace/history';
import type { Entry } from '@/lib/trace/notes';
import type { Step, Turn } from '@/lib/trace/step';
import { turnsOf } from '@/lib/trace/steps';
import { select, useSelection } from './selection';
import { answersToItsName, mainFileOf, useWorkspace } from './workspace';

/** Where a run comes from. A new object means another run; under the same one, entries are only added. */
export interface RunSource {
  initialState: JsonObject;
  /** The chat's route, below which its requests and files are found. Absent before there is a chat. */
  url?: string;
}

/** What the chat, the timeline, the inspector and the skill list all show. */
export interface Run extends RunSource {
  entries: Entry[];
  turns: Turn[];
  steps: Step[];
  uses: Map<string, SkillUse>;
  /** It is an opened trace that has no workspace yet. */
  isLoose?: boolean;
}

export const RunContext = createContext<Run | null>(null);

export function useRun(): Run {
  const run = use(RunContext);
  if (!run) throw new Error('A pane was drawn outside a run.');
  return run;
}

/** Makes the value for `RunContext`. With `isAtRest`, no result is on its way. */
export function useFoldedRun(source: RunSource, entries: Entry[], isAtRest: boolean): Run {
  const last = useRef<{ source: RunSource; turns: Turn[] }>(undefined);
  return useMemo(() => {
    const grew = last.current?.source === source && (last.current.turns.at(-1)?.end ?? 0) <= entries.length;
    const turns = turnsOf(entries, source.initialState, grew ? last.current?.turns : undefined);
    for (const step of turns.at(-1)?.steps ?? []) {
      if (isAtRest && step.outcome === 'pending') step.outcome = 'unanswered';
    }
    last.current = { source, turns };
    const steps = turns.flatMap((turn) => turn.steps);
    return { ...source, entries, turns, steps, uses: skillUses(steps) };
  }, [source, entries, isAtRest]);
}

/** The chosen step. With none chosen it follows the chat: the last turn's failure, else its latest step. */
export function useSelectedStep(): Step | undefined {
  const { steps, turns } = useRun();
  const id = useSelection((selection) => selection.step);
  return useMemo(() => {
    const latest = turns.at(-1)?.steps;
    const failed = latest?.findLast((step) => step.outcome === 'error');
    const chosen = id === undefined ? undefined : steps.findLast((step) => step.id === id);
    return chosen ?? latest?.find((step) => step.outcome === 'pending') ?? failed ?? latest?.at(-1);
  }, [steps, turns, id]);
}

/** Whether there are steps. A new chat says so a moment late, so that its panes are not all built in one long task. */
export function useHasSteps(): boolean {
  const hasSteps = useRun().steps.length > 0;
  return useDeferredValue(hasSteps) && hasSteps;
}

/** The steps up to and including this one. */
export function useStepsUpTo(step: Step | undefined): Step[] {
  const { steps } = useRun();
  return useMemo(() => (step ? steps.slice(0, steps.lastIndexOf(step) + 1) : []), [steps, step]);
}

/** Finds the workspace's file behind a step, if it is still there. */
export function useSourceOf(): (step: Step | undefined) => { skill: string; file: string } | undefined {
  const { skills } = useWorkspace();
  const { isLoose } = useRun();
  return (step) => {
    if (isLoose) return undefined;
    const skill = step?.skill && skills.find((skill) => skill.name === step.skill && answersToItsName(skill));
    if (!skill || (step.file && !skill.files.includes(step.file))) return undefined;
    return { skill: skill.id, file: step.file ?? mainFileOf(skill) };
  };
}

/** Selects a step in every pane. An open file gives way to the step's own; with `opens`, that is opened in any case. */
export function useSelectStep(): (step: Step, opens?: boolean) => void {
  const sourceOf = useSourceOf();
  return (step, opens) => {
    const source = (opens || useSelection.getState().file) && sourceOf(step);
    select({ step: step.id, ...(source && { ...source, line: failedLineOf(step)?.toString() }) });
  };
}
