import { baseName } from '../../skills/paths';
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
  /** Names that the project gives to folders. A skill of such a name is not in agent.py, so its loss is a failure. */
  folderNames: ReadonlySet<string>;
}

export const NO_STAGE: Stage = { kind: 'none', unwrittenTools: new Set(), folderNames: new Set() };

export function stageOf(workspace: Workspace): Stage {
  const { root, config } = workspace;
  const unwritten = config.additional_tools.filter(
    ({ script }) => script && isMarkedAsRecorded(readWorkspaceFile(root, script)),
  );
  const python = readWorkspaceFile(root, 'agent.py');
  // The last part of a path, written as "skills/tides" or as / "tides".
  const inPaths = [...new TextDecoder().decode(python).matchAll(/\/ ?["']?([\w-]+)["']/g)].map(([, name = '']) => name);
  const folders = [
    ...workspace.skills.map(({ id }) => id),
    ...(config.skills ?? []).filter((each) => typeof each === 'string'),
  ];
  return {
    folderNames: new Set([...inPaths, ...folders.map(baseName)]),
    kind: python ? 'adk-project' : 'workspace',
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
export function agentOn(
  { kind, workspace, folderNames }: Stage,
  recording: Recording,
  disabledSkills?: string[],
): Agent {
  const agent = workspace ? agentOf(workspace, disabledSkills) : BARE_AGENT;
  if (kind === 'workspace') return agent;
  const listings = stepsIn(recording.entries).filter(({ tool }) => tool === 'list_skills');
  const listed = listings
    .flatMap((step) => [...(listedSkills(step) ?? [])])
    .filter(([name]) => agent.skills.has(name) || !folderNames.has(name));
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
