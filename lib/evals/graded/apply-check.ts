import { isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import { baseName } from '../../skills/paths';
import { oneLine } from '../../trace/format';
import type { Step } from '../../trace/step';
import { spreadOf } from '../statistics';
import { type Check, describeCheck, type Verdict } from './case';
import type { Observed } from './observed';
import { rouge1 } from './rouge';
import { trajectoryFault } from './trajectory';

type Finding = [passed: boolean | null, evidence: string];

const PATTERN_TIMEOUT_MS = 1000;
const QUOTE_MARGIN = 30;

/** Decides a check that needs no model. */
export function applyCheck(check: Check, run: Observed): Verdict {
  const [passed, evidence] = find(check, run);
  return { text: describeCheck(check), passed, evidence, by: 'rule' };
}

function find(check: Check, { calls, answer, files, state, turns }: Observed): Finding {
  const listed =
    calls.length > 0 ? `The calls were: ${calls.map(({ name }) => name).join(', ')}.` : 'No tool was called.';
  switch (check.type) {
    case 'tool_called':
    case 'tool_not_called': {
      const made = calls.filter((step) => isCallOf(step, check.tool) && hasArgs(step, check.args));
      const shown = made.find(worked) ?? made[0];
      if (!shown) return [check.type === 'tool_not_called', listed];
      const evidence = `Called ${shown.name} with ${oneLine(JSON.stringify(shown.call?.args))}${worked(shown) ? '' : ', which failed'}.`;
      return [check.type === 'tool_called' && worked(shown), evidence];
    }
    case 'tool_order': {
      const reached = calls.filter(worked).reduce((at, step) => at + Number(isCallOf(step, check.tools[at])), 0);
      return [reached === check.tools.length, listed];
    }
    case 'contains':
    case 'not_contains': {
      const [said, wanted] = [evened(answer), evened(check.text)];
      const at = said.toLowerCase().indexOf(wanted.toLowerCase());
      return [at >= 0 === (check.type === 'contains'), quote(said, at, wanted.length)];
    }
    case 'matches':
      return matchPattern(check.pattern, answer);
    case 'file_made': {
      const isMatch = (path: string): boolean =>
        check.path.startsWith('*') ? path.endsWith(check.path.slice(1)) : [path, baseName(path)].includes(check.path);
      const paths = files.map(({ path }) => path);
      return [paths.some(isMatch), paths.length > 0 ? `Made ${paths.join(', ')}.` : 'No file was made.'];
    }
    case 'state': {
      if (!Object.hasOwn(state, check.key)) return [false, `The state has no ${check.key}.`];
      const value = state[check.key];
      return [
        check.equals === undefined || isDeepStrictEqual(value, check.equals),
        `It is ${oneLine(JSON.stringify(value))}.`,
      ];
    }
    case 'trajectory': {
      const faults = check.turns.map((expected, at) => {
        const fault = trajectoryFault(expected, turns[at]?.steps.flatMap(({ call }) => call ?? []) ?? [], check);
        return fault && (turns.length > 1 ? `Turn ${at + 1}: ${fault}` : fault);
      });
      const score = faults.filter((fault) => !fault).length / faults.length;
      return [score >= check.threshold, [faults.find(Boolean), listed].filter(Boolean).join(' ')];
    }
    case 'response_match': {
      const scores = check.references.flatMap((reference, at) =>
        reference ? rouge1(turns[at]?.steps.findLast(({ kind }) => kind === 'reply')?.text ?? '', reference) : [],
      );
      const { mean } = spreadOf(scores);
      return [
        mean >= check.threshold,
        `It scores ${mean.toFixed(2)} against "${oneLine(check.references.join(' '))}".`,
      ];
    }
    case 'unknown_criterion':
      return [null, 'Skillyard does not have this criterion.'];
  }
}

/** Models like narrow no-break spaces, and a pasted check may have its accents in two parts. */
function evened(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, ' ');
}

function isCallOf({ name, tool }: Step, wanted: string | undefined): boolean {
  return wanted !== undefined && (name === wanted || tool === wanted);
}

function hasArgs({ call }: Step, args: object = {}): boolean {
  return Object.entries(args).every(([key, value]) => isDeepStrictEqual(call?.args[key], value));
}

function worked({ outcome }: Step): boolean {
  return outcome === 'ok' || outcome === 'warning';
}

function quote(answer: string, at: number, length: number): string {
  if (at < 0) return 'It is not in the answer.';
  const [from, to] = [
    answer.lastIndexOf(' ', Math.max(0, at - QUOTE_MARGIN)) + 1,
    answer.indexOf(' ', at + length + QUOTE_MARGIN),
  ];
  // Text without spaces is cut where it must be.
  const start = Math.min(at, Math.max(from, at - 2 * QUOTE_MARGIN));
  return `"${start > 0 ? '…' : ''}${oneLine(answer.slice(start, to < 0 ? undefined : to))}${to < 0 ? '' : '…'}"`;
}

/** The pattern may be a stranger's, and one that backtracks without end can only be stopped from outside. */
function matchPattern(pattern: string, answer: string): Finding {
  try {
    const context = { pattern: new RegExp(pattern), answer };
    const found: RegExpExecArray | null = runInNewContext('pattern.exec(answer)', context, {
      timeout: PATTERN_TIMEOUT_MS,
    });
    return [found !== null, quote(answer, found?.index ?? -1, found?.[0].length ?? 0)];
  } catch {
    return [null, 'The pattern took more than a second on this answer.'];
  }
}
