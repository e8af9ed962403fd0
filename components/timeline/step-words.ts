// How the chat, the timeline and the inspector name and colour a step.

import type { Tone } from '@/components/ui/badge';
import { baseName } from '@/lib/skills/paths';
import { type EnvironmentToolName, isEnvironmentTool } from '@/lib/trace/environment-calls';
import { TURN_ENDINGS } from '@/lib/trace/event';
import type { Level, Step } from '@/lib/trace/step';
import type { SkillToolName } from '@/lib/trace/tool-names';

export const LEVEL_NAMES: Record<Level, string> = { L1: 'Catalogue', L2: 'Instructions', L3: 'Files' };

const VERBS: Record<SkillToolName | EnvironmentToolName | 'other', { doing: string; done: string; toDo: string }> = {
  list_skills: { doing: 'listing skills', done: 'listed', toDo: 'list skills' },
  search_skills: { doing: 'searching for', done: 'searched for', toDo: 'search for' },
  load_skill: { doing: 'loading', done: 'loaded', toDo: 'load' },
  unload_skill: { doing: 'unloading', done: 'unloaded', toDo: 'unload' },
  load_skill_resource: { doing: 'reading', done: 'read', toDo: 'read' },
  run_skill_script: { doing: 'running', done: 'ran', toDo: 'run' },
  Execute: { doing: 'running', done: 'ran', toDo: 'run' },
  ReadFile: { doing: 'reading', done: 'read', toDo: 'read' },
  EditFile: { doing: 'editing', done: 'edited', toDo: 'edit' },
  WriteFile: { doing: 'writing', done: 'wrote', toDo: 'write' },
  other: { doing: 'calling', done: 'called', toDo: 'call' },
};

function objectOf({ tool, name, file, subject }: Step): string {
  if (tool) return file ? baseName(subject) : subject;
  if (!isEnvironmentTool(name) || !subject) return name;
  return baseName(file ?? (name === 'Execute' ? (subject.replace(/^cd \S+ && /, '').split(' ')[0] ?? '') : subject));
}

/** A call in plain words, such as "ran window.py". */
export function phraseOf(step: Step): string {
  const { doing, done, toDo } = VERBS[step.tool ?? (isEnvironmentTool(step.name) ? step.name : 'other')];
  const object = objectOf(step);
  if (step.outcome === 'pending') return `${doing} ${object}`;
  if (step.outcome === 'unanswered') return `no result from ${object || step.name}`;
  if (wasStopped(step)) return `stopped ${object}`;
  if (step.outcome === 'error') return step.notes?.script ? `${object} failed` : `could not ${toDo} ${object}`;
  return `${done} ${object}${step.forced ? ' (forced)' : ''}`;
}

/** The person's own Stop is no failure. */
export function wasStopped(step: Step): boolean {
  return step.kind === 'ending' ? step.name === TURN_ENDINGS.stopped : step.notes?.script?.endedBy === 'stop';
}

export function toneOf(step: Step): Tone {
  if (step.outcome === 'unanswered' || wasStopped(step)) return 'muted';
  if (step.outcome === 'error') return 'bad';
  return step.level ?? (step.kind === 'call' ? 'good' : 'muted');
}

const ENDING_TITLES: Record<string, string> = {
  [TURN_ENDINGS.stopped]: 'Stopped',
  [TURN_ENDINGS.interrupted]: 'Interrupted',
  [TURN_ENDINGS.callLimit]: 'Too many model calls',
  [TURN_ENDINGS.emptyReply]: 'The model gave an empty reply',
  [TURN_ENDINGS.internal]: 'Skillyard failed',
};

/** Undefined for an ending that comes from the model's provider. */
export function endingTitle(step: Step): string | undefined {
  return ENDING_TITLES[step.name];
}

export function timeOf({ modelMs, durationMs }: Step): number | undefined {
  return modelMs === undefined && durationMs === undefined ? undefined : (modelMs ?? 0) + (durationMs ?? 0);
}
