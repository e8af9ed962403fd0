import { expect, test } from 'vitest';
import { compareRequests } from './request-changes';

const said = (role, text) => ({ role, parts: [{ text }] });
const first = { system: 'Help', tools: [], messages: [said('user', 'Hi'), said('user', 'Body'), said('user', 'File')] };

function marks(previous, request) {
  const { system, tools, messages } = compareRequests(previous, request);
  return [system, tools, ...messages].map(({ change }) => change);
}

test('marks what is new and what changed', () => {
  const messages = [said('user', 'Hi'), said('user', 'Unloaded'), said('model', 'Yes'), said('user', 'More')];
  const second = { system: 'Help', tools: [{ name: 't', description: '', parameters: {} }], messages };
  expect(marks(first, second)).toEqual(['same', 'changed', 'same', 'changed', 'new', 'new']);
});

test('marks nothing in a first request', () => {
  expect(new Set(marks(undefined, first))).toEqual(new Set(['same']));
});
