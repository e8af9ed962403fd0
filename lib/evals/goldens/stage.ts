import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Skill } from '../../skills/skill';
import type { Agent } from '../../toolset/agent';
import { listedSkills } from '../../trace/listing';
import { agentNameOf, type Recording } from '../../trace/recording';
import { stepsIn } from '../../trace/steps';
import { agentOf } from '../../workspace/agent-of';
import { readWorkspaceFile } from '../../workspace/folder-tree';
import type { Workspace } from '../../workspace/workspace';
import { inferOptions } from './infer-options';
import { isMarkedAsRecorded } from './recorded-mark';

/** Where a recording is replayed. */
export interface Stage {
  /** `adk-project`: some of the agent is in Python, where it cannot be seen. */
  kind: 'workspace' | 'adk-project' | 'none';
  workspace?: Workspace;
  /** The additional tools whose script is still marked as recorded. */
  unwrittenTools: ReadonlySet<string>;
}

export const NO_STAGE: Stage = { kind: 'none', unwrittenTools: new Set() };

export function stageOf(workspace: Workspace): Stage {
  const { root, config } = workspace;
  const unwritten = config.additional_tools.filter(
    ({ script }) => script && isMarkedAsRecorded(readWorkspaceFile(root, script)),
  );
  return {
    kind: existsSync(join(root, 'agent.py')) ? 'adk-project' : 'workspace',
    workspace,
    unwrittenTools: new Set(unwritten.map(({ name }) => name)),
  };
}

/** A trace from elsewhere, in a folder that holds nothing else, has no workspace. */
export function stageFor(recording: Recording, stage: Stage): Stage {
  const isBare = stage.kind === 'workspace' && !stage.workspace?.configFile && stage.workspace?.skills.length === 0;
  return isBare && recording.format !== 'skillyard' ? NO_STAGE : stage;
}

const BARE_AGENT: Agent = {
  name: 'skills_agent',
  instruction: '',
  skills: new Map(),
  additionalTools: new Map(),
  options: {
    executor: 'code',
    script_timeout: 300,
    save_output_artifacts: false,
    tool_filter: [],
    discovery_mode: 'lazy',
  },
};

/** Outside a workspace, what the files do not say of the agent is taken from the recording. */
export function agentOn({ kind, workspace }: Stage, recording: Recording, disabledSkills?: string[]): Agent {
  const agent = workspace ? agentOf(workspace, disabledSkills) : BARE_AGENT;
  if (kind === 'workspace') return agent;
  const listings = stepsIn(recording.entries).filter(({ tool }) => tool === 'list_skills');
  const listed = listings.flatMap((step) => [...(listedSkills(step) ?? [])]);
  const skills = new Map([
    ...listed.map(([name, description]) => [name, unseenSkill(name, description)] as const),
    ...agent.skills,
  ]);
  if (workspace?.configFile) return { ...agent, skills };
  const options = { ...agent.options, ...inferOptions([recording]) };
  return { ...agent, skills, options, name: agentNameOf(recording.entries) ?? agent.name };
}

/** Keeps a skill's place in the catalogue. Any call to it is answered from the recording. */
function unseenSkill(name: string, description: string): Skill {
  const frontmatter = { name, description, license: null, compatibility: null, allowed_tools: null, metadata: {} };
  return { frontmatter, instructions: '', resourcePaths: [], readResource: () => undefined };
}
