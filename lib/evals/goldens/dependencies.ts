import { digestOf, sha256 } from '../../sha256';
import type { Skill } from '../../skills/skill';
import { findSkill } from '../../toolset/agent';
import { catalogueOf } from '../../toolset/catalogue';
import { pathsOf, readSkillPath } from '../../toolset/environment/chat-folder';
import { skillVersion } from '../../toolset/skill-version';
import { isEnvironmentTool } from '../../trace/environment-calls';
import type { Step } from '../../trace/step';
import { prefixed } from '../../trace/tool-names';
import { filesFor } from '../../workspace/config-tools';
import { readWorkspaceFile } from '../../workspace/folder-tree';
import type { Workspace } from '../../workspace/workspace';

const folderVersions = new WeakMap<Skill, string>();

function folderVersion(skill: Skill): string {
  const version =
    folderVersions.get(skill) ??
    digestOf(pathsOf(skill).map((path) => [path, sha256(readSkillPath(skill, path) ?? new Uint8Array())]));
  folderVersions.set(skill, version);
  return version;
}

/** Gives for a recording's steps a text that changes whenever something changes that their replay depends on. */
export function dependenciesIn({ root, config, problems, agent }: Workspace): (steps: readonly Step[]) => string {
  const { skills, additional_tools: tools, suggested_prompts, ...settings } = config;
  const shared = digestOf([settings, problems.filter(({ severity }) => severity === 'error')]);
  const catalogue = digestOf([catalogueOf(agent.skills), agent.registry && catalogueOf(agent.registry)]);
  const toolVersions = new Map(
    tools.map((tool) => {
      const files =
        tool.script && readWorkspaceFile(root, tool.script) ? [...filesFor(root, tool.script).values()] : [];
      return [prefixed(tool.name, config.toolset.tool_name_prefix), digestOf([tool, files.map(sha256)])];
    }),
  );
  const versionOf = ({ level, skill: name, name: tool }: Step): string | undefined => {
    const skill = name && findSkill(agent, name);
    return level === 'L1' ? catalogue : skill ? skillVersion(skill) : toolVersions.get(tool);
  };
  // A command can reach any file of a skill, not only those that ADK serves.
  const wholeFolders = (steps: readonly Step[]): string[] =>
    [...new Set(steps.flatMap(({ skill }) => (skill && findSkill(agent, skill)) || []))].map(folderVersion);
  return (steps) =>
    digestOf([shared, steps.map(versionOf), steps.some(({ name }) => isEnvironmentTool(name)) && wholeFolders(steps)]);
}
