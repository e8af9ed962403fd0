import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { align, diffRows } from './diff-rows';
import { formatTrace } from './golden';
import { FileFault } from './json-file';
import { readTrace } from './read-trace';
import { rewriteJson } from './rewrite-json';
import { stepsIn } from './steps';

const SEEDED = { seed: 5, numRuns: 300 };
const user = (text: string) => ({ role: 'user', parts: [{ text }] });
const outline = (text: string) =>
  readTrace(text).map(({ entries }) =>
    stepsIn(entries).map((step) => [step.name, step.response?.result].join(' ').trim()),
  );

const SESSION = {
  id: 'abc',
  app_name: 'harbour',
  state: { boat_name: 'Petrel', last_port: 'Wick' },
  events: [
    { id: 'x1', invocation_id: 'e-77', author: 'user', content: user('Go'), timestamp: 1.5, error_code: null },
    {
      id: 'x2',
      invocation_id: 'e-77',
      author: 'bot',
      partial: true,
      content: { role: 'model', parts: [{ text: 'On' }] },
    },
    {
      id: 'x3',
      invocation_id: 'e-77',
      author: 'bot',
      content: {
        role: 'model',
        parts: [
          { thought_signature: 'c2ln', function_call: { id: 'adk-9', name: 'moor', args: { z_first: 1, a_last: 2 } } },
        ],
      },
      actions: { state_delta: {}, requested_auth_configs: {} },
    },
    {
      id: 'x4',
      invocation_id: 'e-77',
      author: 'bot',
      content: {
        role: 'user',
        parts: [{ function_response: { id: 'adk-9', name: 'moor', response: { result: 'ok' } } }],
      },
      actions: { state_delta: { last_port: 'Wick', meta: { tides: { activated_in: 'e-77' } } } },
    },
    { id: 'x5', invocation_id: 'e-77', author: 'bot', content: { parts: [{ text: 'Moored.' }] } },
  ],
};

describe('reading', () => {
  test('a snake_case session is renumbered, and keeps the spelling and order of its own data', () => {
    const [{ entries, initialState }] = readTrace(JSON.stringify(SESSION));
    const { events, skillyard } = JSON.parse(formatTrace(entries, initialState));
    expect(skillyard).toEqual({ version: 1, initialState: { boat_name: 'Petrel' } });
    expect(events.map(({ id, invocationId }) => id + invocationId)).toEqual(['e-1i-1', 'e-2i-1', 'e-3i-1', 'e-4i-1']);
    expect(JSON.stringify(events[1].content.parts)).toBe(
      '[{"functionCall":{"args":{"z_first":1,"a_last":2},"id":"fc-1","name":"moor"},"thoughtSignature":"c2ln"}]',
    );
    expect(events[1].actions).toBeUndefined();
    expect(events[2].actions.stateDelta).toEqual({ last_port: 'Wick', meta: { tides: { activated_in: 'i-1' } } });
    expect(events[3].content.role).toBe('model');
  });

  test('what was written reads back to the same bytes', () => {
    const written = JSON.parse(formatTrace(readTrace(JSON.stringify(SESSION))[0].entries, {}));
    const extras = {
      forced: ['e-2'],
      editedResults: ['fc-1'],
      disabledSkills: { 'e-1': ['a'] },
      requests: { 'e-4': 'f00' },
    };
    const rewrite = (text: string) => formatTrace(readTrace(text)[0].entries, readTrace(text)[0].initialState);
    const text = rewrite(JSON.stringify({ ...written, skillyard: { ...written.skillyard, ...extras } }));
    expect(JSON.parse(text).skillyard).toMatchObject(extras);
    expect(rewrite(text)).toBe(text);
  });

  test('each form of evalset gives its cases', () => {
    const [call, result] = [
      { name: 'moor', args: {} },
      { name: 'moor', response: { result: 'ok' } },
    ];
    const turn = { user_content: user('Go'), final_response: { parts: [{ text: 'Done' }] } };
    const invocationEvents = [
      { author: 'bot', content: { role: 'model', parts: [{ functionCall: call }] } },
      { author: 'bot', content: { role: 'user', parts: [{ functionResponse: result }] } },
    ];
    const cases = [
      { eval_id: 'a', conversation: [{ ...turn, intermediate_data: { tool_uses: [call], tool_responses: [result] } }] },
      { evalId: 'b', conversation: [{ ...turn, intermediateData: { invocationEvents } }] },
    ];
    expect(outline(JSON.stringify({ eval_cases: cases }))).toEqual(Array(2).fill(['prompt', 'moor ok', 'reply']));
    const older = [{ query: 'Go', reference: 'Done', expected_tool_use: [{ tool_name: 'moor', tool_input: {} }] }];
    expect(outline(JSON.stringify(older))).toEqual([['prompt', 'moor', 'reply']]);
    expect(outline(JSON.stringify([{ name: 'c', data: older }]))).toEqual([['prompt', 'moor', 'reply']]);
  });

  test.each([
    ['', 'is empty'],
    ['{\n  "events": [\n    {"author": "us', 'is cut short: it ends at line 3, column 19'],
    ['{\n  "events": [1 2]\n}', 'comma expected at line 2, column 16'],
    ['hello', 'not valid JSON: invalid symbol at line 1, column 1'],
    ['{"name": "x"}', 'is not a trace'],
    ['[{"query": "x", "should_trigger": true}]', 'is not a trace'],
    ['{"events": []}', 'has no events'],
    ['{"events": [{"author": "a", "content": {"parts": [{"text": 3}]}}]}', 'At events[0].content.parts[0].text'],
    ['{"events": [], "skillyard": {"version": 2}}', 'newer Skillyard'],
    ['['.repeat(200) + ']'.repeat(200), 'nested more than 100'],
  ])('%j is refused with its place', (text, message) => {
    expect(() => readTrace(text)).toThrow(message);
  });

  test('a trace that is cut anywhere says so', () => {
    const text = JSON.stringify(SESSION, null, 1);
    for (let end = 1; end < text.length; end += 3) expect(() => readTrace(text.slice(0, end))).toThrow('is cut short');
  });

  test('no JSON makes it fail in any other way', () => {
    const events = fc.array(
      fc.record(
        { author: fc.constantFrom('user', 'a'), content: fc.jsonValue(), actions: fc.jsonValue() },
        { requiredKeys: ['author'] },
      ),
    );
    fc.assert(
      fc.property(
        fc.oneof(fc.jsonValue(), fc.record({ events }), fc.record({ eval_cases: fc.jsonValue() })),
        (value) => {
          try {
            for (const { entries } of readTrace(JSON.stringify(value))) stepsIn(entries);
          } catch (error) {
            expect(error).toBeInstanceOf(FileFault);
          }
        },
      ),
      SEEDED,
    );
  });
});

test('rewriting gives the new value, and leaves equal values as they were spelled', () => {
  expect(rewriteJson('{"a": 2.0, "b": "\\u00e9", "c": "x"}\n', { a: 2, b: 'é', c: 'y' })).toBe(
    '{"a": 2.0, "b": "\\u00e9", "c": "y"}\n',
  );
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
      const wanted = JSON.parse(JSON.stringify([a, b]));
      expect(JSON.parse(rewriteJson(JSON.stringify([a, a], null, 2), wanted))).toEqual(wanted);
    }),
    SEEDED,
  );
});

test('aligning keeps every item of both lists, in order', () => {
  const list = fc.array(fc.constantFrom('a', 'b', 'c'));
  fc.assert(
    fc.property(list, list, (a, b) => {
      const pairs = align(a, b, (item) => item);
      expect([pairs.flatMap(({ left }) => left ?? []), pairs.flatMap(({ right }) => right ?? [])]).toEqual([a, b]);
      expect(pairs.every(({ left, right, matched }) => !matched || left === right)).toBe(true);
    }),
    SEEDED,
  );
  expect(diffRows('a\n', 'a').some((row) => typeof row !== 'number' && !row.matched)).toBe(true);
});
