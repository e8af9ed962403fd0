import type { Skill } from '../skills/skill';
import type { Agent } from '../toolset/agent';
import { UserError } from '../user-error';
import type { Workspace } from './workspace';

/** The agent for a turn, without the skills that are switched off. Throws while agent.yaml has a mistake. */
export function agentOf({ agent, problems }: Workspace, disabledSkills: readonly string[] = []): Agent {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new UserError(
      'invalid',
      errors.map(({ file, line, message }) => `${file}, line ${line}: ${message}`).join('\n'),
    );
  }
  if (disabledSkills.length === 0) return agent;
  const disabled = new Set(disabledSkills);
  const enabled = (skills: ReadonlyMap<string, Skill>): Map<string, Skill> =>
    new Map([...skills].filter(([name]) => !disabled.has(name)));
  return { ...agent, skills: enabled(agent.skills), registry: agent.registry && enabled(agent.registry) };
}
