import type { AdkEvent, JsonObject } from './event';

export function activeSkillsKey(agent: string): string {
  return `_adk_activated_skill_${agent}`;
}

export function skillRecordsKey(agent: string): string {
  return `_adk_skill_meta_${agent}`;
}

/** `temp:` keys last for one turn, and are never stored. */
export function withoutTempKeys(state: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(state).filter(([key]) => !key.startsWith('temp:')));
}

export function applyEvent(state: JsonObject, event: AdkEvent): JsonObject {
  const delta = event.actions?.stateDelta;
  return delta ? { ...state, ...withoutTempKeys(delta) } : state;
}

export function foldState(initial: JsonObject, events: readonly AdkEvent[]): JsonObject {
  return events.reduce(applyEvent, withoutTempKeys(initial));
}

/** The names in the state's list, once each. A rewind leaves null there, which counts as none. */
export function activatedSkills(state: JsonObject, agent: string): string[] {
  const names = state[activeSkillsKey(agent)];
  return Array.isArray(names) ? [...new Set(names.filter((name) => typeof name === 'string'))] : [];
}
