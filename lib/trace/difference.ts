import type { Step } from './step';

export interface FieldChange {
  /** Such as `stdout`, `frontmatter.description` or `stateDelta.<key>`. */
  field: string;
  /** Undefined where the field is absent. */
  recorded: unknown;
  now: unknown;
}

/** A step that went another way than in the recording. */
export interface Difference extends Pick<Step, 'name' | 'subject' | 'skill' | 'file'> {
  /** From 1, not counting prompts. */
  step: number;
  /** Absent if it is the agent's name that differs. */
  callId?: string;
  title: string;
  /** The most telling one first. */
  fields: FieldChange[];
  /** The same for all differences that come from one file or tool in one way. They are accepted together. */
  cause: string;
  /** A call that worked now fails. */
  broke: boolean;
  /** Words that the result lost, and that the recorded replies after it still use. */
  stillQuoted: string[];
}

/** The steps that have a number. */
export function numberedSteps(steps: readonly Step[]): Step[] {
  return steps.filter(({ kind }) => kind !== 'prompt' && kind !== 'state');
}

/** A field's value as lines to compare. */
export function fieldText(value: unknown): string {
  if (typeof value === 'string') return value;
  const isNames = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string');
  return isNames ? value.join('\n') : (JSON.stringify(value, null, 2) ?? '');
}

export function titleOf(recorded: Step, now: Step, { field }: FieldChange): string {
  const file = now.file?.split('/').at(-1);
  const code = String(now.response?.error_code);
  if (field === 'error' && now.response?.error) {
    if (code === 'SKILL_NOT_FOUND' || code === 'REGISTRY_ERROR') return `The skill ${now.skill} is missing`;
    if (code.includes('_NOT_FOUND')) return `${file} is missing`;
    return now.response.error_code ? `${file ?? now.name} now fails` : `${now.name} is no longer on offer`;
  }
  if (field === 'error') return `${file ?? now.skill ?? now.name} no longer fails`;
  if (/^(state|artifact)Delta/.test(field))
    return `${now.name} ${field.startsWith('state') ? 'leaves another state' : 'saves other files'}`;
  switch (now.tool) {
    case 'run_skill_script':
      if (now.outcome === 'error' && recorded.outcome !== 'error') return `${file} now fails`;
      return `${file} ${field.endsWith('artifacts') ? 'saves other files' : 'prints something else'}`;
    case 'load_skill_resource':
      return `${file} has changed`;
    case 'load_skill':
      if (field === 'resources') return `${now.skill} has other files`;
      return `The ${field === 'instructions' ? 'instructions' : 'details'} of ${now.skill} have changed`;
    default:
      return now.level === 'L1' ? 'The catalogue has changed' : `${now.name} answers something else`;
  }
}

const MOST_QUOTED = 3;

export function stillQuoted(fields: readonly FieldChange[], later: readonly Step[]): string[] {
  const wordsOf = (values: unknown[]): Set<string> =>
    new Set(values.flatMap((value) => fieldText(value).match(/[\p{L}\p{N}]+(?:[.:/_][\p{L}\p{N}]+)*/gu) ?? []));
  const kept = wordsOf(fields.map(({ now }) => now));
  const said = wordsOf(later.map(({ text, call }) => text ?? Object.values(call?.args ?? {})));
  return [...wordsOf(fields.map(({ recorded }) => recorded))]
    .filter((word) => said.has(word) && !kept.has(word) && (word.length > 3 || /\d/.test(word)))
    .slice(0, MOST_QUOTED);
}
