import type { Skill } from '../skills/skill';
import { estimateTokens } from '../trace/tokens';
import { contextOf } from '../workspace/read-config';
import { suggestedPrompts } from '../workspace/suggested-prompts';
import type { Workspace } from '../workspace/workspace';
import type { SkillView, WorkspacePreferences, WorkspaceView } from './api';

export function viewOf(name: string, workspace: Workspace, preferences: WorkspacePreferences): WorkspaceView {
  const { root, config, problems, configFile } = workspace;
  const disabled = new Set(preferences.disabledSkills);
  const skills = workspace.skills.map(({ id, source, standing, report }): SkillView => {
    const isOff = standing === 'offered' && disabled.has(report.name ?? '');
    return { ...report, id, source, standing: isOff ? 'off' : standing };
  });
  return {
    name,
    folder: root,
    agentName: config.name,
    toolPrefix: config.toolset.tool_name_prefix,
    configFile,
    context: contextOf(config),
    problems,
    skills,
    fileCount: skills.reduce(
      (sum, { source, files }) => sum + (source === 'inline' ? 0 : files.length),
      configFile ? 1 : 0,
    ),
    suggestedPrompts: suggestedPrompts(workspace),
    configuredState: config.state,
    initialState: preferences.initialState ?? config.state,
  };
}

const wholeSkillTokens = new WeakMap<Skill, number>();

/** What it would cost to put every offered skill, with all its text files, into the prompt. */
export function estimateEverything(view: WorkspaceView, { agent }: Workspace): number {
  const offered = view.skills.filter(({ standing, source }) => standing === 'offered' && source !== 'registry');
  return offered
    .flatMap(({ name }) => agent.skills.get(name ?? '') ?? [])
    .reduce((sum, skill) => sum + tokensOf(skill), 0);
}

function tokensOf(skill: Skill): number {
  let tokens = wholeSkillTokens.get(skill);
  if (tokens === undefined) {
    const texts = skill.resourcePaths
      .map((path) => skill.readResource(path))
      .filter((content) => typeof content === 'string');
    tokens = [skill.frontmatter, skill.instructions, ...texts].reduce((sum, item) => sum + estimateTokens(item), 0);
    wholeSkillTokens.set(skill, tokens);
  }
  return tokens;
}
