import * as z from 'zod';
import { type AdkEvent, type Content, isObject, type JsonObject, type Part, responsesOf } from './event';
import {
  adkObject,
  contentSchema,
  functionCallSchema,
  functionResponseSchema,
  jsonObject,
  partSchema,
} from './event-schema';
import { checkShape, FileFault } from './json-file';
import { activeSkillsKey } from './state';

/** One case of an ADK evalset, with its turns written out as events. */
export interface EvalCase {
  id: string;
  events: AdkEvent[];
  initialState?: JsonObject;
}

const DEFAULT_AUTHOR = 'skills_agent';

const turnSchema = adkObject({
  userContent: contentSchema,
  finalResponse: contentSchema.optional(),
  intermediateData: adkObject({
    toolUses: z.array(functionCallSchema).default([]),
    toolResponses: z.array(functionResponseSchema).default([]),
    intermediateResponses: z.array(z.tuple([z.string(), z.array(partSchema)])).default([]),
    invocationEvents: z.array(adkObject({ author: z.string(), content: contentSchema.optional() })).default([]),
  }).optional(),
});

const evalsetSchema = adkObject({
  evalCases: z.array(
    adkObject({
      evalId: z.string(),
      conversation: z.array(turnSchema).default([]),
      sessionInput: adkObject({ state: jsonObject.optional() }).optional(),
    }),
  ),
});

const olderTurnsSchema = z.array(
  adkObject({
    query: z.string(),
    reference: z.string().optional(),
    expectedToolUse: z.array(adkObject({ toolName: z.string(), toolInput: jsonObject.default({}) })).default([]),
  }),
);

const olderCasesSchema = z.array(
  adkObject({
    name: z.string(),
    data: olderTurnsSchema,
    initialSession: adkObject({ state: jsonObject.optional() }).optional(),
  }),
);

export function isEvalset(value: unknown): boolean {
  if (isObject(value)) return 'eval_cases' in value || 'evalCases' in value;
  const first: unknown = Array.isArray(value) ? value[0] : undefined;
  // A set of trigger queries is a list with `query` too.
  return isObject(first) && (Array.isArray(first.data) || ('query' in first && !('should_trigger' in first)));
}

/** Reads `*.evalset.json` and `*.test.json`, in today's form and the older one. Throws a `FileFault`. */
export function readEvalset(value: unknown): EvalCase[] {
  const cases = (Array.isArray(value) ? olderCases(value) : currentCases(value)).filter(
    ({ events }) => events.length > 0,
  );
  if (cases.length === 0) throw new FileFault('is an evalset, but none of its cases has a conversation.');
  return cases;
}

function currentCases(value: unknown): EvalCase[] {
  return checkShape(value, evalsetSchema, 'evalset').evalCases.map(({ evalId, conversation, sessionInput }) => {
    const authors = conversation.flatMap((turn) => turn.intermediateData?.invocationEvents ?? []);
    const agent = authors.find(({ author }) => author !== 'user')?.author ?? DEFAULT_AUTHOR;
    const state = sessionInput?.state ?? {};
    return {
      id: evalId,
      events: withActivations(conversation.flatMap((turn) => eventsOfTurn(turn, agent))),
      initialState: Object.keys(state).length > 0 ? state : undefined,
    };
  });
}

function eventsOfTurn(turn: z.output<typeof turnSchema>, agent: string): AdkEvent[] {
  const {
    toolUses = [],
    toolResponses = [],
    intermediateResponses = [],
    invocationEvents = [],
  } = turn.intermediateData ?? {};
  const unused = [...toolResponses];
  return [
    eventOf('user', 'user', turn.userContent.parts),
    ...invocationEvents.flatMap(({ author, content }) => (content ? eventOf(author, content.role, content.parts) : [])),
    ...intermediateResponses.map(([author, parts]) => eventOf(author, 'model', parts)),
    ...toolUses.flatMap((functionCall) => {
      const at = unused.findIndex(({ id, name }) => name === functionCall.name && (!id || id === functionCall.id));
      const results = at < 0 ? [] : unused.splice(at, 1);
      return [
        eventOf(agent, 'model', [{ functionCall }]),
        ...results.map((functionResponse) => eventOf(agent, 'user', [{ functionResponse }])),
      ];
    }),
    ...(turn.finalResponse ? [eventOf(agent, 'model', turn.finalResponse.parts)] : []),
  ];
}

/** An evalset keeps no state, but each load that worked must have made its skill active. */
function withActivations(events: AdkEvent[]): AdkEvent[] {
  const active = new Set<unknown>();
  return events.map((event) => {
    const before = active.size;
    for (const { name, response } of responsesOf(event.content)) {
      if (name.endsWith('load_skill') && 'instructions' in response) active.add(response.skill_name);
    }
    return active.size > before
      ? { ...event, actions: { stateDelta: { [activeSkillsKey(event.author)]: [...active] } } }
      : event;
  });
}

function olderCases(value: unknown[]): EvalCase[] {
  const cases =
    isObject(value[0]) && 'data' in value[0]
      ? checkShape(value, olderCasesSchema, 'evalset')
      : [{ name: 'case', data: checkShape(value, olderTurnsSchema, 'evalset'), initialSession: undefined }];
  return cases.map(({ name, data, initialSession }) => ({
    id: name,
    initialState: initialSession?.state,
    events: data.flatMap(({ query, reference, expectedToolUse }) => [
      eventOf('user', 'user', [{ text: query }]),
      ...expectedToolUse.map(({ toolName, toolInput }) =>
        eventOf(DEFAULT_AUTHOR, 'model', [{ functionCall: { id: '', name: toolName, args: toolInput } }]),
      ),
      ...(reference ? [eventOf(DEFAULT_AUTHOR, 'model', [{ text: reference }])] : []),
    ]),
  }));
}

function eventOf(author: string, role: Content['role'], parts: Part[]): AdkEvent {
  const nodeInfo = { path: author === 'user' ? '' : `${author}@1` };
  return { id: '', invocationId: '', author, nodeInfo, content: { role, parts } };
}
