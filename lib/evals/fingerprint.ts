import { digestOf, sha256 } from '../sha256';
import type { Plan } from './batch';
import { inputFilesOf } from './graded/input-files';
import { nameModel, type Rig } from './rig';
import { testedVersion } from './tested-skill';

/** Covers what could change a result. Runs go into the same batch only while it stays the same. */
export function fingerprintOf(plan: Plan, rig: Rig): string {
  const { agent, workspace, state, maxModelCalls } = rig;
  const skills = [...agent.skills.values(), ...(agent.registry?.values() ?? [])].map(testedVersion);
  const inputs = plan.kind === 'graded' ? plan.cases.flatMap((each) => inputFilesOf(workspace, plan.skill, each)) : [];
  // The plan names the address that a model had when the batch began.
  const models = [plan.model, ...(plan.kind === 'graded' ? [plan.judge] : [])].map(({ id }) =>
    nameModel(id, rig.credentials),
  );
  return digestOf([
    plan,
    models,
    workspace.config,
    skills,
    state,
    maxModelCalls,
    inputs.map(({ bytes }) => sha256(bytes)),
  ]);
}
