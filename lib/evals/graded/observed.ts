import type { JsonObject } from '../../trace/event';
import { filesMade } from '../../trace/history';
import type { StoredFile } from '../../trace/notes';
import { foldState } from '../../trace/state';
import type { Step, Turn } from '../../trace/step';
import { turnsOf } from '../../trace/steps';
import type { Trace } from '../play';

/** What a run did, as checks and the judge look at it. */
export interface Observed {
  turns: Turn[];
  calls: Step[];
  /** All that the agent said. */
  answer: string;
  files: StoredFile[];
  state: JsonObject;
}

export function observe({ entries, initialState }: Trace): Observed {
  const turns = turnsOf(entries, initialState);
  const steps = turns.flatMap((turn) => turn.steps);
  return {
    turns,
    calls: steps.filter(({ kind }) => kind === 'call'),
    answer: steps.flatMap(({ kind, text }) => (kind === 'reply' && text) || []).join('\n\n'),
    files: filesMade(steps),
    state: foldState(
      initialState,
      entries.map(({ event }) => event),
    ),
  };
}
