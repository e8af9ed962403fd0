import { code, listed, plain } from './markdown';
import type { Parameter } from './parameter';
import { spaced } from './words';

/** What the simulator asked for. It holds no state, so it reads this back from its own words. */
export interface Question {
  skill: string;
  parameter: string;
}

const QUESTION = /(?:^|\n\n)To (?:run|call) `[^\n]+?` from `([^`\n]+)`, I need `([^`\n]+)`[^\n]* What should it be\?$/;

export function questionFor(skill: string, verb: 'run' | 'call', target: string, missing: Parameter[]): string {
  const [first, ...others] = missing;
  const { name = '', hint, choices, example } = first ?? {};
  const details = [
    hint && spaced(hint) !== spaced(name) && plain(hint.replace(/\.\s*$/, ''), 120),
    choices && `one of ${choices.slice(0, 12).map(code).join(', ')}`,
    example && `such as ${code(example)}`,
  ].filter(Boolean);
  const detail = details.length > 0 ? ` (${details.join('; ')})` : '';
  const later = others.length > 0 ? `, and after that ${listed(others.map((each) => code(each.name)))}` : '';
  return `To ${verb} ${code(target)} from ${code(skill)}, I need ${code(name)}${detail}${later}. What should it be?`;
}

export function questionIn(answer: string): Question | undefined {
  const [, skill, parameter] = QUESTION.exec(answer) ?? [];
  return skill && parameter ? { skill, parameter } : undefined;
}
