import { findSkill } from '../../toolset/agent';
import { setState, type Tool, type Turn } from '../../toolset/tool';
import { TURN_ENDINGS } from '../../trace/event';
import type { Recording } from '../../trace/recording';
import type { Step } from '../../trace/step';
import { stepsIn } from '../../trace/steps';
import { isMarkedAsRecorded } from './recorded-mark';
import type { Stage } from './stage';

const CUT_SHORT: unknown[] = [TURN_ENDINGS.stopped, TURN_ENDINGS.interrupted];

/** Answers from the recording the calls that cannot run here, or must not. */
export function standInsFor({ entries }: Recording, stage: Stage): NonNullable<Turn['standIn']> {
  const recorded = new Map(stepsIn(entries).map((step) => [step.call?.id, step]));
  return ({ id }, tool, call) => {
    const step = recorded.get(id);
    if (!step) return undefined;
    const at = step.resultIndex ?? Number.NaN;
    const wasStopped = step.outcome === 'error' && CUT_SHORT.includes(entries[at + 1]?.event.errorCode);
    call.notes.standIn = wasStopped ? `the stopped call of ${step.name}` : whatStandsIn(step, tool, stage);
    if (!call.notes.standIn) return undefined;
    call.notes.outside = step.notes?.outside;
    for (const [key, value] of Object.entries(entries[at]?.event.actions?.stateDelta ?? {})) setState(call, key, value);
    return step.response ?? { error: 'The recording has no result for this call.' };
  };
}

function whatStandsIn(
  step: Step,
  tool: Tool | undefined,
  { kind, workspace, unwrittenTools, folderNames }: Stage,
): string | undefined {
  if (step.notes?.edited) return `the edited result of ${step.name}`;
  if (!workspace || step.notes?.outside || tool?.outside || (tool && unwrittenTools.has(tool.declaration.name)))
    return describe(step);

  const skill = step.skill === undefined ? undefined : findSkill(workspace.agent, step.skill);
  if (skill && tool && step.tool !== 'unload_skill') {
    return isMarkedAsRecorded(step.file ? skill.readResource(step.file) : skill.instructions)
      ? describe(step)
      : undefined;
  }
  if (kind !== 'adk-project' || skill || folderNames.has(step.skill ?? '')) return undefined;

  // What the recording did not find either is no sign of something in agent.py.
  const { error, error_code: code } = step.response ?? {};
  if (!tool) return error && !code && step.tool ? undefined : describe(step);
  return step.skill && code !== 'SKILL_NOT_FOUND' ? describe(step) : undefined;
}

function describe({ tool, name, skill, file }: Step): string {
  if (skill && file) return `the ${tool === 'run_skill_script' ? 'script' : 'file'} ${skill}/${file}`;
  if (skill) return `the skill ${skill}`;
  return tool === 'list_skills' ? 'the catalogue' : `the tool ${name}`;
}
