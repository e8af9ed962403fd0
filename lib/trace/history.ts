// What a run of steps adds up to.
import { creditsOf } from './environment-calls';
import type { JsonObject } from './event';
import type { StoredFile } from './notes';
import { withoutTempKeys } from './state';
import type { Step, Turn } from './step';

export interface SkillUse {
  loaded: boolean;
  files: Map<string, 'read' | 'ran'>;
  /** The content hash that the model last got its instructions from, or else last used. */
  version?: string;
}

/** What the chat did with each skill, by name. A call that was refused counts for nothing. */
export function skillUses(steps: readonly Step[]): Map<string, SkillUse> {
  const uses = new Map<string, SkillUse>();
  for (const { skill, tool, file, call, response, notes } of steps) {
    if (!skill || !response || response.error || tool === 'unload_skill') continue;
    if (!tool && call) {
      for (const credit of creditsOf(call)) {
        const use: SkillUse = uses.get(credit.skill) ?? { loaded: false, files: new Map() };
        if (use.files.get(credit.file) !== 'ran') use.files.set(credit.file, credit.use);
        uses.set(credit.skill, use);
      }
      continue;
    }
    const use: SkillUse = uses.get(skill) ?? { loaded: false, files: new Map() };
    uses.set(skill, use);
    if (tool === 'load_skill' || !use.loaded) use.version = notes?.skillVersion;
    if (tool === 'load_skill') use.loaded = true;
    if (file && use.files.get(file) !== 'ran') use.files.set(file, tool === 'run_skill_script' ? 'ran' : 'read');
  }
  return uses;
}

export interface StateValue {
  value: unknown;
  /** Absent for a value of the initial state. */
  setBy?: Step;
}

export function stateAfter(steps: readonly Step[], initialState: JsonObject): Map<string, StateValue> {
  const state = new Map<string, StateValue>();
  for (const [key, value] of Object.entries(withoutTempKeys(initialState))) state.set(key, { value });
  for (const step of steps) for (const { key, after } of step.changes) state.set(key, { value: after, setBy: step });
  return state;
}

/** The latest version of each file that scripts made, newest first. */
export function filesMade(steps: readonly Step[]): StoredFile[] {
  const files = new Map<string, StoredFile>();
  for (const { skill, notes } of steps.toReversed()) {
    for (const file of notes?.files ?? []) {
      const key = `${notes?.folderOf ?? skill}/${file.path}`;
      if (!files.has(key)) files.set(key, file);
    }
  }
  return [...files.values()];
}

/** What to type to get this turn again, with its forced load. */
export function promptToRepeat(turn: Turn): string {
  const forced = turn.steps.find((step) => step.forced)?.skill;
  return forced ? `/skill ${forced} ${turn.prompt}` : turn.prompt;
}
