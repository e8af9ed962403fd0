import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspaceFolder } from '@/test/workspace-folder';
import { readFrontmatter } from '../../skills/read-frontmatter';
import { readWorkspace } from '../../workspace/workspace';
import { withDescription } from './set-description';
import { holdOut } from './split';
import { editTriggerSet, readTriggerSet } from './trigger-set';
import { collisionsOf, matchWords, startsAlike } from './word-match';

const bytes = (text: string) => Buffer.from(text);
const read = (text: string) => readTriggerSet('set.json', bytes(text));

describe('a trigger set', () => {
  const one = [{ query: 'Tides?', should_trigger: true }];

  test.each([
    '\uFEFF[\r\n{"query": "Tides?", "should_trigger": true}\r\n]\r\n\r\n',
    '{"queries": [{"query": "Tides?", "should_trigger": "TRUE", "note": 1}]}',
  ])('is read as people save it: %j', (text) => expect(read(text)).toEqual(one));

  test.each([
    ['', 'set.json is empty'],
    ['[{"query": "a"}]', 'At [0].should_trigger: expected true or false'],
    ['[{"query": "a", "should_trigger": "maybe"}]', 'expected true or false'],
    ['[{"query": " ", "should_trigger": true}]', 'the prompt is empty'],
    ['{"a": 1}', 'is not a trigger set'],
    ['[{"query": "a",}]', 'line 1'],
  ])('is refused with the cause: %j', (text, cause) => expect(() => read(text)).toThrow(cause));

  test('keeps its wrapper, other keys and indentation through an edit', () => {
    const text =
      '{\n\t"by": 12345678901234567890,\n\t"queries": [\n\t\t{ "id": 7, "query": "a", "should_trigger": true }\n\t]\n}\n';
    const edit = { at: 0, was: 'a', set: { query: 'b', should_trigger: true } };
    expect(editTriggerSet('set.json', bytes(text), edit)).toBe(text.replace('"a"', '"b"'));
    expect(() => editTriggerSet('set.json', bytes(text), { ...edit, was: 'c' })).toThrow('changed elsewhere');
  });

  test('gives back what was added, and stays valid as each prompt is removed', () => {
    const query = fc.record({
      query: fc.string({ unit: 'binary', minLength: 1 }).filter((text) => text.trim() !== ''),
      should_trigger: fc.boolean(),
    });
    fc.assert(
      fc.property(
        fc.uniqueArray(query, { selector: (each) => each.query.trim(), maxLength: 5 }),
        fc.boolean(),
        fc.nat(),
        (add, isCompact, pick) => {
          let text = editTriggerSet('set.json', undefined, { add });
          if (isCompact) text = JSON.stringify(JSON.parse(text));
          for (const left = [...add]; left.length > 0; ) {
            expect(read(text)).toEqual(left);
            const at = pick % left.length;
            text = editTriggerSet('set.json', bytes(text), { at, was: left.splice(at, 1)[0].query });
          }
          expect(read(text)).toEqual([]);
        },
      ),
      { seed: 7 },
    );
  });
});

test('40% of each kind is held out, whatever the order, and copies stay together', () => {
  const queries = Array.from({ length: 15 }, (_, n) => ({ query: `prompt ${n}`, should_trigger: n < 10 }));
  const held = (list: typeof queries) => holdOut(list).map((at) => list[at]);
  expect(held(queries).map((each) => each.should_trigger)).toEqual([true, true, true, true, false, false]);
  expect(held(queries.toReversed()).toReversed()).toEqual(held(queries));
  expect(held([...queries, ...queries])).toHaveLength(12);
  expect(() => holdOut(queries.slice(0, 11))).toThrow('at least two');
});

test('the word match names the neighbour that takes a prompt, and the words', () => {
  const queries = [{ query: 'Recommend a horror film', should_trigger: true }];
  const match = (description: string) =>
    matchWords(
      'picks',
      [
        { name: 'picks', description },
        { name: 'cinema', description: 'Recommends a film to watch.' },
      ],
      queries,
    );
  expect(match('Suggests novels.')[0]).toMatchObject({ wins: false, agrees: false });
  expect(collisionsOf(match('Suggests novels.'))).toEqual([
    { name: 'cinema', prompts: 1, words: ['recommend', 'film'] },
  ]);
  expect(match('Recommends a horror film.')[0]).toMatchObject({ wins: true, rank: 1 });
});

test('descriptions that differ only late are pointed out', () => {
  const start = 'Use this for reports. '.repeat(16);
  const catalogue = [`${start}Sales.`, `${start}Costs.`, 'Use this for tides.'].map((description, n) => ({
    name: `s${n}`,
    description,
  }));
  expect(startsAlike('s0', catalogue)).toEqual([{ name: 's1', characters: 352 }]);
  expect(startsAlike('s2', catalogue)).toEqual([]);
});

describe('a new description', () => {
  const saved = (files: Record<string, string>, description: string) => {
    const workspace = readWorkspace(workspaceFolder(files));
    return withDescription(workspace, workspace.skills[0], description).text;
  };

  test.each(['Old.', '"Old: quoted"', '>-\n  Old and\n\n  folded.', 'Use when: it needs quotes'])(
    'replaces %j and nothing else',
    (old) => {
      const file = (value: string) =>
        `---\nname: a\ndescription: ${value}\n# Kept.\nlicense: MIT\n---\ndescription: body\n`;
      expect(saved({ 'a/SKILL.md': file(old) }, 'New, for $& too.')).toBe(file('"New, for $& too."'));
    },
  );

  test.each(['Use when: x # y', 'yes', '- a', 'two\nlines', '"quoted" 日本', 'a --- b'])(
    'is read back as %j',
    (description) => {
      const text = saved({ 'a/SKILL.md': '---\nname: a\ndescription: Old.\n---\nBody\n' }, description);
      const { frontmatter, findings } = readFrontmatter(text, 'a', {});
      expect(frontmatter?.description).toBe(description);
      expect(findings.filter(({ refusedBy }) => refusedBy?.length)).toEqual([]);
    },
  );

  test('goes into agent.yaml for a skill that is written there', () => {
    const config = (value: string) => `skills:\n  - name: a\n    description: ${value}\n    instructions: Do.\n`;
    expect(saved({ 'agent.yaml': config('Old.') }, 'New.')).toBe(config('New.'));
  });

  test('has at most 1,024 characters', () => {
    expect(() => saved({ 'a/SKILL.md': '---\nname: a\ndescription: Old.\n---\n' }, 'x'.repeat(1025))).toThrow('1,024');
  });
});
