import type { TreeRow } from '@/components/ui/tree';
import type { Step, Turn } from '@/lib/trace/step';

export const FILTERS = {
  all: { label: 'All steps', keeps: () => true },
  calls: { label: 'Tool calls', keeps: (step) => step.kind === 'call' },
  scripts: { label: 'Scripts', keeps: (step) => step.tool === 'run_skill_script' || !!step.notes?.script },
  changes: { label: 'State and tool changes', keeps: (step) => step.changes.length > 0 || changesTools(step) },
  problems: { label: 'Errors and warnings', keeps: (step) => step.outcome !== 'ok' && step.outcome !== 'pending' },
} satisfies Record<string, { label: string; keeps: (step: Step) => boolean }>;

export type Filter = keyof typeof FILTERS;

export interface TimelineRow extends TreeRow {
  step: Step;
  turn: Turn;
}

export function changesTools({ notes }: Step): boolean {
  return !!(notes?.toolsGained?.length || notes?.toolsLost?.length);
}

/** A prompt heads its turn, and is left out only when the filter keeps nothing of that turn. */
export function rowsOf(turns: Turn[], filter: Filter, folded: Set<string>): { rows: TimelineRow[]; hidden: number } {
  const rows: TimelineRow[] = [];
  let hidden = 0;
  for (const turn of turns) {
    const prompt = turn.steps[0]?.kind === 'prompt' ? turn.steps[0] : undefined;
    const steps = prompt ? turn.steps.slice(1) : turn.steps;
    const kept = steps.filter(FILTERS[filter].keeps);
    hidden += steps.length - kept.length;
    const expanded = !prompt || !folded.has(prompt.id);
    if (prompt && (kept.length > 0 || filter === 'all')) rows.push({ key: prompt.id, step: prompt, turn, expanded });
    if (expanded) for (const step of kept) rows.push({ key: step.id, step, turn, parent: prompt?.id });
  }
  return { rows, hidden };
}
