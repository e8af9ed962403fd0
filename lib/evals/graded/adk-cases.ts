import * as z from 'zod';
import { type EvalCase, readEvalset } from '../../trace/evalset';
import { type AdkEvent, callsOf, responsesOf, textOf } from '../../trace/event';
import { adkObject, jsonObject } from '../../trace/event-schema';
import { checkShape, FileFault } from '../../trace/json-file';
import type { Check, GradedCase, GradedSuite } from './case';

const rubricsSchema = z
  .array(adkObject({ rubricContent: adkObject({ textProperty: z.string().optional() }) }))
  .default([]);

/** What grading needs of an evalset, and replay does not. */
const extrasSchema = adkObject({
  evalCases: z.array(
    adkObject({
      evalId: z.string(),
      rubrics: rubricsSchema,
      conversation: z.array(adkObject({ rubrics: rubricsSchema })).default([]),
      finalSessionState: jsonObject.default({}),
    }),
  ),
});

const criterionSchema = z.preprocess(
  (value) => (typeof value === 'number' ? { threshold: value } : value),
  adkObject({
    threshold: z.number(),
    matchType: z
      .preprocess(
        (value) =>
          typeof value === 'number'
            ? ['EXACT', 'IN_ORDER', 'ANY_ORDER'][value]
            : String(value).toUpperCase().replace(/[ -]/, '_'),
        z.enum(['EXACT', 'IN_ORDER', 'ANY_ORDER']),
      )
      .optional(),
    ignoreArgs: z.boolean().optional(),
    rubrics: rubricsSchema.optional(),
  }),
);

type Criteria = Record<string, z.output<typeof criterionSchema>>;

export const DEFAULT_CRITERIA: Criteria = {
  tool_trajectory_avg_score: { threshold: 1 },
  response_match_score: { threshold: 0.8 },
};

export function readCriteria(value: unknown): Criteria {
  const schema = z.object({ criteria: z.record(z.string(), criterionSchema).default(DEFAULT_CRITERIA) });
  return checkShape(value, schema, 'test config').criteria;
}

export function readAdkCases(value: unknown, criteria: Criteria): Omit<GradedSuite, 'file'> {
  const read = readEvalset(value);
  const all = Array.isArray(value) ? [] : checkShape(value, extrasSchema, 'evalset').evalCases;
  const extras = all.filter(({ conversation }) => conversation.length > 0);
  const cases = read.map((each, index) => {
    const { rubrics = [], conversation = [], finalSessionState = {} } = extras[index] ?? {};
    const graded = caseOf(each, criteria);
    const state = Object.entries(finalSessionState).map(([key, equals]): Check => ({ type: 'state', key, equals }));
    const own = statementsOf([...rubrics, ...conversation.flatMap((turn) => turn.rubrics)]);
    return { ...graded, checks: [...graded.checks, ...state], expectations: [...graded.expectations, ...own] };
  });
  const warnings = all
    .filter(({ conversation }) => conversation.length === 0)
    .map(
      ({ evalId }) => `The case ${evalId} is left out: it has no conversation, and a simulated user is not supported.`,
    );
  return { dialect: 'adk', cases, warnings };
}

function caseOf({ id, events, initialState }: EvalCase, criteria: Criteria): GradedCase {
  const turns: AdkEvent[][] = [];
  for (const event of events) {
    if (event.author === 'user' && responsesOf(event.content).length === 0) turns.push([]);
    turns.at(-1)?.push(event);
  }
  if (turns.some(([prompt]) => !prompt?.content?.parts.some(({ text, inlineData }) => inlineData ?? text?.trim())))
    throw new FileFault(`has a turn with an empty message in the case ${id}.`);
  const calls = turns.map((turn) =>
    turn.flatMap(({ content }) => callsOf(content).map(({ name, args }) => ({ name, args }))),
  );
  const references = turns.map((turn) => (turn.length > 1 ? textOf(turn.at(-1)?.content) : ''));
  const hasReference = references.some(Boolean);

  const checks: Check[] = [];
  const expectations: string[] = [];
  // A live model may make a harmless extra call, so an exact match must be asked for.
  for (const [name, { threshold, matchType = 'IN_ORDER', ignoreArgs = false, rubrics = [] }] of Object.entries(
    criteria,
  )) {
    if (name === 'tool_trajectory_avg_score') {
      if (matchType === 'EXACT' || calls.flat().length > 0)
        checks.push({ type: 'trajectory', turns: calls, match: matchType, ignoreArgs, threshold });
    } else if (name === 'response_match_score') {
      if (hasReference) checks.push({ type: 'response_match', references, threshold });
    } else if (name === 'final_response_match_v2') {
      if (hasReference) expectations.push('The answers agree in substance with the expected output');
    } else if (name.startsWith('rubric_based_')) expectations.push(...statementsOf(rubrics));
    else checks.push({ type: 'unknown_criterion', name });
  }
  return {
    id,
    name: id,
    turns: turns.map(([prompt]) => prompt?.content?.parts ?? []),
    files: [],
    state: initialState,
    expectedOutput: references.filter(Boolean).join('\n\n'),
    checks,
    expectations,
  };
}

function statementsOf(rubrics: z.output<typeof rubricsSchema>): string[] {
  return rubrics.flatMap(({ rubricContent }) => rubricContent.textProperty ?? []);
}
