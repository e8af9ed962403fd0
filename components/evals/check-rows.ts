// A check as one row of a form: its type, and one line of text.
import type { WrittenCheck } from '@/lib/evals/graded/case';
import { UserError } from '@/lib/user-error';

export interface CheckRow {
  type: WrittenCheck['type'];
  text: string;
}

export const CHECK_KINDS: Record<WrittenCheck['type'], { label: string; example: string }> = {
  contains: { label: 'Answer contains', example: 'Words, in any letter case' },
  not_contains: { label: 'Answer lacks', example: 'Words, in any letter case' },
  matches: { label: 'Answer matches', example: 'A regular expression' },
  tool_called: { label: 'Calls a tool', example: 'get_wind {"city": "Oslo"}' },
  tool_not_called: { label: 'Never calls', example: 'run_skill_script' },
  tool_order: { label: 'Calls in order', example: 'load_skill, run_skill_script' },
  file_made: { label: 'Makes a file', example: 'chart.svg, or *.svg' },
  state: { label: 'State has', example: 'city = "Oslo"' },
};

export function rowOf(check: WrittenCheck): CheckRow {
  return { type: check.type, text: textOf(check) };
}

function textOf(check: WrittenCheck): string {
  if ('tool' in check) return check.args ? `${check.tool} ${JSON.stringify(check.args)}` : check.tool;
  if ('tools' in check) return check.tools.join(', ');
  if ('key' in check) return check.equals === undefined ? check.key : `${check.key} = ${JSON.stringify(check.equals)}`;
  return 'text' in check ? check.text : 'pattern' in check ? check.pattern : check.path;
}

/** Throws a `UserError` that says what is wrong with the text. */
export function checkOf({ type, text }: CheckRow): WrittenCheck {
  const parsed = <Value>(read: () => Value, what: string): Value => {
    try {
      return read();
    } catch {
      throw new UserError('invalid', `In the check “${text}”, ${what}`);
    }
  };
  switch (type) {
    case 'tool_called':
    case 'tool_not_called': {
      const at = text.indexOf('{');
      if (at < 0) return { type, tool: text.trim() };
      return {
        type,
        tool: text.slice(0, at).trim(),
        args: parsed(() => JSON.parse(text.slice(at)), 'the arguments are not JSON.'),
      };
    }
    case 'tool_order':
      return { type, tools: text.split(/[\s,]+/).filter(Boolean) };
    case 'state': {
      const at = text.indexOf('=');
      if (at < 0) return { type, key: text.trim() };
      return {
        type,
        key: text.slice(0, at).trim(),
        equals: parsed(() => JSON.parse(text.slice(at + 1)), 'the value is not JSON. Text needs quotes.'),
      };
    }
    case 'matches':
      parsed(() => new RegExp(text), 'the pattern is not a regular expression.');
      return { type, pattern: text };
    case 'file_made':
      return { type, path: text.trim() };
    default:
      return { type, text };
  }
}
