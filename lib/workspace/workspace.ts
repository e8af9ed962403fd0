import { readdirSync } from 'node:fs';
import type { Diagnostic } from '../skills/diagnostic';
import { pathBelow } from '../skills/paths';
import type { SkillContext } from '../skills/skill';
import type { Agent } from '../toolset/agent';
import { UserError } from '../user-error';
import type { Config } from './config-schema';
import { buildTools, checkTools } from './config-tools';
import { type FoundSkills, findSkills } from './find-skills';
import { readWorkspaceFile } from './folder-tree';
import { lineUp, skillsByName, type WorkspaceSkill } from './line-up';
import { CONFIG_FILE, type ConfigReading, contextOf, readConfig } from './read-config';
import { atTop } from './top-diagnostic';

/** A workspace's files at one moment. Reading them writes nothing. */
export interface Workspace {
  root: string;
  /** As it is spelled on disk; undefined if there is none. */
  configFile: string | undefined;
  config: Config;
  /** Mistakes outside the skills. While one is an error, no turn can start. */
  problems: Diagnostic[];
  skills: WorkspaceSkill[];
  /** With every offered skill switched on. */
  agent: Agent;
}

type SkillFinder = (context: SkillContext) => FoundSkills;

/** `root` is a real path. `find` lets a caller reuse the skills that it knows to be unchanged. */
export function readWorkspace(root: string, find: SkillFinder = (context) => findSkills(root, context)): Workspace {
  const { configFile, reading } = readConfigFile(root);
  const { config } = reading;
  const context = contextOf(config);
  const found = find(context);
  const { skills, remarks } = lineUp(found.skills, reading, context);
  const leftOut = found.problems.map(({ path, code, message }) => atTop(path, 'warning', code, message));
  const agent: Agent = {
    name: config.name,
    instruction: config.instruction,
    skills: skillsByName(skills.filter(({ source }) => source !== 'registry')),
    registry: config.toolset.registry ? skillsByName(skills.filter(({ source }) => source === 'registry')) : undefined,
    additionalTools: buildTools(root, config),
    options: config.toolset,
    environmentTools: config.environment_tools,
    mcpServers: config.mcp_servers,
  };
  const problems = [...reading.problems, ...remarks, ...checkTools(root, reading), ...leftOut];
  return { root, configFile, config, problems, skills, agent };
}

export function readSkillFile(workspace: Workspace, id: string, path: string): Uint8Array {
  const skill = workspace.skills.find((each) => each.id === id);
  const bytes =
    skill?.report.files.includes(path) &&
    (skill.inlineFiles?.get(path) ?? readWorkspaceFile(workspace.root, pathBelow(id, path)));
  if (bytes) return bytes;
  throw new UserError('not_found', `${id} has no file ${path}.`);
}

function readConfigFile(root: string): { configFile: string | undefined; reading: ConfigReading } {
  const candidates = listFolder(root).filter((name) => /^agent\.ya?ml$/i.test(name));
  const configFile = candidates.includes(CONFIG_FILE) ? CONFIG_FILE : candidates[0];
  const bytes = configFile === undefined ? '' : readWorkspaceFile(root, configFile);
  const reading = readConfig(bytes ?? '', configFile);
  const refuse = (code: string, message: string): number =>
    reading.problems.push(reading.remark([], 'error', code, message));
  if (bytes === undefined)
    refuse('config-unreadable', `${configFile} cannot be read. It must be an ordinary file inside the workspace.`);
  if (candidates.length > 1)
    refuse('config-ambiguous', `There are ${candidates.join(' and ')}. Keep only ${CONFIG_FILE}.`);
  return { configFile, reading };
}

function listFolder(root: string): string[] {
  try {
    return readdirSync(root);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      'unavailable',
      `The workspace ${root} ${code === 'ENOENT' ? 'is gone' : `cannot be read (${code})`}.`,
    );
  }
}
