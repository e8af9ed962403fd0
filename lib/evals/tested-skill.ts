// The shell and file tools reach a skill's whole folder, so a test has more to think of than what ADK serves.
import { sha256 } from '../sha256';
import { findSkillFile } from '../skills/paths';
import type { Skill } from '../skills/skill';
import type { Agent } from '../toolset/agent';
import { pathsOf, readSkillPath } from '../toolset/environment/chat-folder';
import { skillVersion } from '../toolset/skill-version';
import { isSuiteFile } from './suite-names';

const blindAgents = new WeakMap<Agent, Agent>();
const versions = new WeakMap<Skill, string>();

function withoutSuites(skill: Skill): Skill {
  const { folder } = skill;
  if (!folder?.files.some(isSuiteFile)) return skill;
  const files = folder.files.filter((path) => !isSuiteFile(path));
  return { ...skill, folder: { files, read: (path) => (isSuiteFile(path) ? undefined : folder.read(path)) } };
}

/** The agent without any skill's tests, in which it could read the answers. */
export function blinded(agent: Agent): Agent {
  const hide = (skills: ReadonlyMap<string, Skill>): Map<string, Skill> =>
    new Map([...skills].map(([name, skill]) => [name, withoutSuites(skill)]));
  const blind = blindAgents.get(agent) ?? {
    ...agent,
    skills: hide(agent.skills),
    registry: agent.registry && hide(agent.registry),
  };
  blindAgents.set(agent, blind);
  return blind;
}

/** The files besides its resources that a run can reach. */
export function otherPathsOf(skill: Skill): string[] {
  const served = new Set(skill.resourcePaths);
  return pathsOf(withoutSuites(skill)).filter((path) => !served.has(path));
}

/** A hash of all that a run can get from the skill. */
export function testedVersion(skill: Skill): string {
  let version = versions.get(skill);
  if (version === undefined) {
    const others = otherPathsOf(skill);
    const hashes = others
      .filter((path) => path !== findSkillFile(others))
      .map((path) => `${path} ${sha256(readSkillPath(skill, path) ?? new Uint8Array())}`);
    version = hashes.length > 0 ? sha256([skillVersion(skill), ...hashes].join('\n')) : skillVersion(skill);
    versions.set(skill, version);
  }
  return version;
}
