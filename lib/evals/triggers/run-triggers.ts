import { loadedSkills } from '../../agent/history';
import type { Agent } from '../../toolset/agent';
import type { RewritePlan, TriggerPlan, TriggerResult } from '../batch';
import { type Played, play } from '../play';
import type { Runner } from '../runner';

/** Plays every prompt against one arm's agent. A run ends once the skill has loaded, and else with its turn. */
export function runTriggers(
  runner: Runner<TriggerPlan | RewritePlan>,
  arm = 0,
  agent: Agent = runner.rig.agent,
): Promise<void> {
  const { plan, results } = runner.batch;
  return runner.forEachRun([arm], plan.queries.length, async ({ slot, item }) => {
    if (results[slot]) return;
    const played = await play(runner, {
      agent,
      // Not read for a leading slash: a load that was forced says nothing about the description.
      prompts: () => [{ parts: [{ text: plan.queries[item]?.query }] }],
      isDecided: (entries) => loadedSkills(entries.slice(-1)).has(plan.skill),
    });
    runner.save(slot, outcomeOf(played, plan.skill), played.trace);
  });
}

function outcomeOf({ trace: { entries }, error, durationMs }: Played, skill: string): TriggerResult {
  const loaded = loadedSkills(entries);
  if (loaded.has(skill)) return { outcome: 'triggered', winner: skill, durationMs };
  const { finishReason = 'STOP' } = entries.at(-1)?.event ?? {};
  const failure = error ?? (finishReason === 'STOP' ? undefined : `The model's reply was cut off (${finishReason}).`);
  if (failure) return { outcome: 'error', error: failure, durationMs };
  return { outcome: 'not_triggered', winner: [...loaded][0], durationMs };
}
