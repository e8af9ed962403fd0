import { useMemo } from 'react';
import { useLive } from '@/components/data/live';
import { useRun } from '@/components/data/run';
import { useWorkspace } from '@/components/data/workspace';
import { isObject } from '@/lib/trace/event';
import { activatedSkills, foldState, skillRecordsKey } from '@/lib/trace/state';

/** The skills that are active now. An ephemeral one stays in the state after its turn, but no longer counts. */
export function useActiveSkills(): Set<string> {
  const { agentName } = useWorkspace();
  const { turns, entries, initialState } = useRun();
  const running = useLive((live) => live.activity.running);
  return useMemo(() => {
    const turn = turns.at(-1);
    const events = entries.slice(turn?.start).map(({ event }) => event);
    const state = foldState(turn?.stateBefore ?? initialState, events);
    const records = state[skillRecordsKey(agentName)];
    const hasExpired = (name: string): boolean => {
      const record = isObject(records) ? records[name] : undefined;
      if (!isObject(record) || record.lifecycle !== 'ephemeral') return false;
      return !running || record.activated_in !== events.at(-1)?.invocationId;
    };
    return new Set(activatedSkills(state, agentName).filter((name) => !hasExpired(name)));
  }, [turns, entries, initialState, agentName, running]);
}
