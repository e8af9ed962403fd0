import type { JsonObject, Part } from '../../trace/event';
import { oneLine } from '../../trace/format';
import type { GradedPlan } from '../batch';

/** A check that needs no model, as it is written under `checks` in evals.json. */
export type WrittenCheck =
  | { type: 'tool_called' | 'tool_not_called'; tool: string; args?: JsonObject }
  | { type: 'tool_order'; tools: string[] }
  | { type: 'contains' | 'not_contains'; text: string }
  | { type: 'matches'; pattern: string }
  | { type: 'file_made'; path: string }
  | { type: 'state'; key: string; equals?: unknown };

export interface ExpectedCall {
  name: string;
  args: JsonObject;
}

export type MatchType = 'EXACT' | 'IN_ORDER' | 'ANY_ORDER';

/** ADK's criteria. Each scores every turn, and holds if the mean reaches the threshold. */
type AdkCheck =
  | { type: 'trajectory'; turns: ExpectedCall[][]; match: MatchType; ignoreArgs: boolean; threshold: number }
  | { type: 'response_match'; references: string[]; threshold: number }
  | { type: 'unknown_criterion'; name: string };

export type Check = WrittenCheck | AdkCheck;

export interface GradedCase {
  id: number | string;
  name: string;
  /** What the user says, a message for each turn. */
  turns: Part[][];
  /** Relative to the skill's folder. */
  files: string[];
  state?: JsonObject;
  expectedOutput: string;
  checks: Check[];
  /** Statements for a model to judge. */
  expectations: string[];
}

export interface GradedSuite extends Pick<GradedPlan, 'file' | 'dialect' | 'cases'> {
  /** What the file holds that will not be run. */
  warnings: string[];
}

export interface Verdict {
  text: string;
  /** Null if it could not be judged. `evidence` then says why. */
  passed: boolean | null;
  evidence: string;
  by: 'rule' | 'model';
}

export function promptOf({ turns }: GradedCase): string {
  return turns.map((parts) => parts.map(({ text = '' }) => text).join('')).join('\n\n');
}

const MATCH_WORDS: Record<MatchType, string> = {
  EXACT: 'and no others',
  IN_ORDER: 'in order',
  ANY_ORDER: 'in any order',
};

export function describeCheck(check: Check): string {
  switch (check.type) {
    case 'tool_called':
    case 'tool_not_called': {
      const args = check.args ? ` with ${oneLine(JSON.stringify(check.args))}` : '';
      return `${check.type === 'tool_called' ? 'Calls' : 'Does not call'} ${check.tool}${args}`;
    }
    case 'tool_order':
      return `Calls ${check.tools.join(', then ')}`;
    case 'contains':
      return `The answer contains "${check.text}"`;
    case 'not_contains':
      return `The answer does not contain "${check.text}"`;
    case 'matches':
      return `The answer matches /${check.pattern}/`;
    case 'file_made':
      return `Makes the file ${check.path}`;
    case 'state':
      return `The state ${check.equals === undefined ? `has ${check.key}` : `has ${check.key} = ${oneLine(JSON.stringify(check.equals))}`}`;
    case 'trajectory':
      return `Makes the expected calls, ${MATCH_WORDS[check.match]}`;
    case 'response_match':
      return `The answer shares its words with the reference (ROUGE-1 of ${check.threshold} or more)`;
    case 'unknown_criterion':
      return `ADK's criterion ${check.name}`;
  }
}
