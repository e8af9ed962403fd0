import type { Skill } from '../skills/skill';
import { isObject, type JsonObject } from '../trace/event';
import { activatedSkills, activeSkillsKey, skillRecordsKey } from '../trace/state';
import { type Agent, findSkill, type LifecycleMode } from './agent';
import { skillVersion } from './skill-version';
import { type Call, setState, type Turn } from './tool';

export function modeOf({ options: { lifecycle } }: Agent, name: string): LifecycleMode {
  if (!lifecycle) return 'persistent';
  const override = Object.hasOwn(lifecycle.skill_overrides, name) ? lifecycle.skill_overrides[name] : undefined;
  return override ?? lifecycle.default_mode;
}

/** Oldest first. An ephemeral skill of an earlier turn is still in the state's list, but not in this one. */
export function activeSkills(turn: Turn): string[] {
  const names = activatedSkills(turn.state, turn.agent.name);
  if (!turn.agent.options.lifecycle) return names;
  const records = recordsOf(turn);
  return names.filter((name) => {
    const record = records.get(name);
    return !(record?.lifecycle === 'ephemeral' && record.activated_in && record.activated_in !== turn.id);
  });
}

/** The active skills that are not what they were when they were loaded. */
export function changedSkills(turn: Turn): Skill[] {
  if (!turn.agent.options.lifecycle?.revalidate_skills) return [];
  const records = recordsOf(turn);
  return activeSkills(turn).flatMap((name) => {
    const [skill, loaded] = [findSkill(turn.agent, name), records.get(name)?.version_hash];
    return skill && loaded && loaded !== skillVersion(skill) ? [skill] : [];
  });
}

/** Returns the skills that left to make way: first those that had expired, then those over the bound. */
export function activate(call: Call, skill: Skill): string[] {
  const { turn } = call;
  const { agent } = turn;
  const { name } = skill.frontmatter;
  const mode = modeOf(agent, name);
  const active = activeSkills(turn);
  const expired = activatedSkills(turn.state, agent.name).filter((other) => other !== name && !active.includes(other));
  const record = recordFor(turn, skill);

  const keepsPlace = mode === 'persistent' && active.includes(name);
  if (keepsPlace && expired.length === 0 && !record) return [];

  const ordered = keepsPlace ? active : [...active.filter((other) => other !== name), name];
  const bounded = ordered.filter((other) => modeOf(agent, other) === 'bounded');
  const evicted = bounded.slice(0, -(agent.options.lifecycle?.max_active_skills ?? 1));
  writeActive(
    call,
    ordered.filter((other) => !evicted.includes(other)),
    name,
    record,
  );
  return [...expired, ...evicted];
}

/** Returns whether it was active. An expired skill was not, but is taken out of the state all the same. */
export function deactivate(call: Call, name: string): boolean {
  const stored = activatedSkills(call.turn.state, call.turn.agent.name);
  if (!stored.includes(name)) return false;
  const wasActive = activeSkills(call.turn).includes(name);
  writeActive(
    call,
    stored.filter((other) => other !== name),
    name,
    undefined,
  );
  return wasActive;
}

function recordsOf({ state, agent }: Turn): Map<string, JsonObject> {
  const records = state[skillRecordsKey(agent.name)];
  const entries = isObject(records) ? Object.entries(records) : [];
  return new Map(entries.filter((entry): entry is [string, JsonObject] => isObject(entry[1])));
}

function recordFor({ agent, id }: Turn, skill: Skill): JsonObject | undefined {
  const record = {
    ...(modeOf(agent, skill.frontmatter.name) === 'ephemeral' && { lifecycle: 'ephemeral', activated_in: id }),
    ...(agent.options.lifecycle?.revalidate_skills && { version_hash: skillVersion(skill) }),
  };
  return Object.keys(record).length > 0 ? record : undefined;
}

/** Writes the list, and the records if that changes them: `name` gets `record` or none, and skills that left lose theirs. */
function writeActive(call: Call, names: string[], name: string, record: JsonObject | undefined): void {
  const agentName = call.turn.agent.name;
  const before = recordsOf(call.turn);
  const after = new Map([...before].filter(([other]) => names.includes(other)));
  if (record) after.set(name, record);
  else after.delete(name);
  setState(call, activeSkillsKey(agentName), names);
  if (record || after.size !== before.size) setState(call, skillRecordsKey(agentName), Object.fromEntries(after));
}
