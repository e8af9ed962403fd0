import type { Skill } from '../skills/skill';
import { type JsonObject, responsesOf } from '../trace/event';
import type { Entry } from '../trace/notes';
import { findSkill } from './agent';
import { type Call, setState, ToolError } from './tool';

export const SKILL_NAME_PARAMETER = { type: 'string', description: 'The name of the skill, as it is listed.' };

export function requireText(args: JsonObject, key: string): string {
  const value = args[key];
  if (typeof value === 'string' && value !== '') return value;
  if (value !== undefined && value !== null && value !== '') {
    throw new ToolError(
      'INVALID_ARGUMENTS',
      `The argument ${key} must be text, but ${JSON.stringify(value)} was given.`,
    );
  }
  const given = Object.keys(args).filter((name) => name !== key);
  const hint = given.length > 0 ? ` The call had: ${given.join(', ')}.` : '';
  throw new ToolError('INVALID_ARGUMENTS', `The argument ${key} is missing or empty.${hint}`);
}

export function requireSkill({ turn: { agent } }: Call, name: string): Skill {
  const skill = findSkill(agent, name);
  if (skill) return skill;
  throw agent.registry
    ? new ToolError('REGISTRY_ERROR', `Neither the catalogue nor the registry has a skill named "${name}".`)
    : new ToolError('SKILL_NOT_FOUND', `There is no skill named "${name}".`);
}

/** Misses are counted per turn over all paths, because a model that guesses tries a new path each time. */
export function missingFile(call: Call, kind: 'RESOURCE' | 'SCRIPT', skillName: string, path: string): ToolError {
  const key = missKey(kind);
  const missedBefore = call.turn.state[key] === true;
  setState(call, key, true);
  const fact = `The skill "${skillName}" has no ${kind === 'SCRIPT' ? 'script' : 'file'} "${path}".`;
  return missedBefore
    ? new ToolError(
        `${kind}_NOT_FOUND_FATAL`,
        `${fact} It is not the first miss of this turn: try no other path, and tell the user.`,
      )
    : new ToolError(`${kind}_NOT_FOUND`, fact);
}

/** The state that a turn's misses so far have left, for a turn that is taken up again. */
export function missesOf(turnId: string, entries: readonly Entry[]): JsonObject {
  const results = entries.flatMap(({ event }) => (event.invocationId === turnId ? responsesOf(event.content) : []));
  const kinds = results.flatMap(
    ({ response }) => /^(RESOURCE|SCRIPT)_NOT_FOUND/.exec(String(response.error_code))?.[1] ?? [],
  );
  return Object.fromEntries(kinds.map((kind) => [missKey(kind), true]));
}

function missKey(kind: string): string {
  return `temp:missed_${kind}`;
}
