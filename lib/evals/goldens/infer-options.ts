import type { Lifecycle, ToolsetOptions } from '../../toolset/agent';
import { isObject } from '../../trace/event';
import { type Recording, toolPrefixOf } from '../../trace/recording';
import type { Step } from '../../trace/step';
import { stepsIn } from '../../trace/steps';
import { prefixed, type SkillToolName } from '../../trace/tool-names';

type Inferred = Partial<Omit<ToolsetOptions, 'lifecycle'>> & { lifecycle?: Lifecycle };

/** The toolset's options, as far as the results in some recordings give them away. */
export function inferOptions(recordings: readonly Recording[]): Inferred {
  const steps = recordings.flatMap(({ entries }) => stepsIn(entries));
  const prefix = toolPrefixOf(recordings.flatMap(({ entries }) => entries.map(({ event }) => event)));
  const scripts = steps.filter(({ tool }) => tool === 'run_skill_script');
  const lifecycle = inferLifecycle(steps);
  const wasRefused = (tool: SkillToolName): boolean => {
    const calls = steps.filter((step) => step.tool === tool && step.name === prefixed(tool, prefix));
    return calls.length > 0 && calls.every(({ response }) => response?.error && !response.error_code);
  };
  return {
    ...(wasRefused('list_skills') && { discovery_mode: 'eager' }),
    ...(wasRefused('run_skill_script') && { executor: 'none' }),
    ...(prefix && { tool_name_prefix: prefix }),
    ...(scripts.some(({ response }) => response && 'exit_code' in response) && { executor: 'environment' }),
    ...(scripts.some(({ response }) => response?.saved_artifacts) && { save_output_artifacts: true }),
    ...(lifecycle && { lifecycle }),
  };
}

function inferLifecycle(steps: readonly Step[]): Lifecycle | undefined {
  const loads = steps.filter(({ tool }) => tool === 'load_skill');
  const ephemeral = loads.flatMap(({ skill, response }) => (skill && response?.lifecycle_notice ? skill : []));
  const evicted = (step: Step): string[] =>
    [step.response?.unloaded_skills ?? []]
      .flat()
      .map(String)
      .filter((name) => !ephemeral.includes(name));
  const evictions = loads.filter((step) => evicted(step).length > 0);
  const bounded = new Set(evictions.flatMap((step) => [step.skill ?? '', ...evicted(step)]));
  const bounds = evictions.flatMap(({ changes }) =>
    changes.flatMap(({ after }) =>
      Array.isArray(after) ? after.filter((name) => bounded.has(name)).length || [] : [],
    ),
  );
  const records = loads.flatMap(({ changes }) =>
    changes.flatMap(({ after }) => (isObject(after) ? Object.values(after) : [])),
  );
  const revalidates = records.some((record) => isObject(record) && record.version_hash);
  const unloads = steps.some(
    ({ tool, response }) => tool === 'unload_skill' && (response?.unloaded || response?.error_code),
  );
  if (!unloads && !revalidates && ephemeral.length + bounded.size === 0) return undefined;
  return {
    default_mode: 'persistent',
    max_active_skills: bounds[0] ?? 5,
    skill_overrides: Object.fromEntries([
      ...[...bounded].map((name) => [name, 'bounded']),
      ...ephemeral.map((name) => [name, 'ephemeral']),
    ]),
    revalidate_skills: revalidates,
  };
}
