import { creditsOf, isEnvironmentTool } from './environment-calls';
import type { FunctionCall, JsonObject } from './event';
import { count, oneLine } from './format';
import type { CallNotes } from './notes';
import type { Level, Step } from './step';
import { type SkillToolName, skillToolOf } from './tool-names';

const LEVELS: Record<SkillToolName, Level> = {
  list_skills: 'L1',
  search_skills: 'L1',
  load_skill: 'L2',
  unload_skill: 'L2',
  load_skill_resource: 'L3',
  run_skill_script: 'L3',
};

function textOrNothing(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

/** What can be said of a call before it has a result. */
export function describeCall(
  call: FunctionCall,
  prefix: string | undefined,
): Pick<Step, 'tool' | 'level' | 'skill' | 'file' | 'subject'> {
  const tool = skillToolOf(call.name, prefix);
  const args = call.args ?? {};
  if (isEnvironmentTool(call.name)) {
    const [credit] = creditsOf(call);
    const subject = oneLine(textOrNothing(args.command) ?? textOrNothing(args.path) ?? '');
    return credit ? { level: 'L3', skill: credit.skill, file: credit.file, subject } : { subject };
  }
  if (!tool) {
    const pairs = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    return { subject: oneLine(pairs.join(', ')) };
  }
  const level = LEVELS[tool];
  const skill = level === 'L1' ? undefined : textOrNothing(args.skill_name);
  const path = level === 'L3' ? textOrNothing(args.file_path) : undefined;
  const file = path && tool === 'run_skill_script' && !path.startsWith('scripts/') ? `scripts/${path}` : path;
  return { tool, level, skill, file, subject: oneLine(file ?? skill ?? textOrNothing(args.query) ?? '') };
}

/** What its result adds to the description of a call. */
export function describeResult(
  step: Step,
  response: JsonObject,
  notes: CallNotes | undefined,
): Pick<Step, 'subject' | 'outcome' | 'problem'> {
  const problem = errorOf(response) ?? (runsScript(step) ? scriptErrorOf(response) : undefined);
  if (problem) return { subject: step.subject, outcome: 'error', problem };
  const warned = notes?.warnings?.length || (step.tool === 'run_skill_script' && response.status === 'warning');
  const listed = step.tool === 'list_skills' ? textOrNothing(response.result) : undefined;
  const subject = listed ? count(listed.split('<skill>').length - 1, 'skill') : step.subject;
  return { subject, outcome: warned ? 'warning' : 'ok' };
}

export function runsScript({ tool, name }: Step): boolean {
  return tool === 'run_skill_script' || name === 'Execute';
}

function errorOf({ error }: JsonObject): string | undefined {
  if (!error) return undefined;
  return typeof error === 'string' ? error : JSON.stringify(error);
}

/** The `code` executor reports a status, and `environment` an exit code. */
function scriptErrorOf(response: JsonObject): string | undefined {
  if (response.timed_out) return 'The script timed out.';
  if (response.status !== 'error' && !response.exit_code) return undefined;
  return textOrNothing(response.stderr)?.trimEnd().split('\n').at(-1) || 'The script failed.';
}
