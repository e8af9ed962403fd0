import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkDefinition, defineSkill } from './define-skill';

const base = { name: 'notes', description: 'Use when asked.' };

test('builds a skill from values', () => {
  const metadata = { adk_additional_tools: ['clock'], day: '2026-03-01' };
  const definition = {
    ...base,
    metadata,
    allowed_tools: 'Read',
    instructions: 'Read references/a.txt\n',
    references: { 'a.txt': 'a\r\n' },
  };
  const skill = defineSkill(definition);
  expect(skill.frontmatter).toEqual({ ...base, license: null, compatibility: null, allowed_tools: 'Read', metadata });
  expect(skill.instructions).toBe('Read references/a.txt');
  expect(skill.readResource('references/a.txt')).toBe('a\r\n');
  expect(checkDefinition(definition).report).toMatchObject({ spec: true, adk: true, diagnostics: [] });
});

test.each([
  [{ name: 'notes' }, /description/],
  [{ description: 'a' }, /name/],
  [{ ...base, instructions: 3 }, /"instructions"/],
  [{ ...base, scripts: { '../x.py': '' } }, /"\.\.\/x\.py" in "scripts"/],
  [{ ...base, assets: { '/x': '' } }, /"assets"/],
  [{ ...base, assets: { a: 1 } }, /"a" in "assets"/],
  [{ ...base, assets: { a: '', 'a/b': '' } }, /both a file and a folder/],
])('names the field in %j', (definition, message) => expect(() => defineSkill(definition as never)).toThrow(message));

test('any values come back as they were given', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.constantFrom('no', '1e3', '12:30', '=', '<<', '---', 'a\n---\nb'),
  );
  const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.constantFrom(null, 0.5, 1e-7), fc.array(text));
  fc.assert(
    fc.property(text, fc.dictionary(text, value, { noNullPrototype: true }), (more, metadata) => {
      const description = `a${more}`;
      expect(defineSkill({ name: 'notes', description, metadata }).frontmatter).toMatchObject({
        description,
        metadata,
      });
    }),
    { seed: 3, numRuns: 500 },
  );
});
