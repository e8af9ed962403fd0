import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Files } from '@/test/workspace-folder';
import { skillText } from '../../test/skill-files';
import { applyEdits } from './positions';
import { readSkill, type SkillContext } from './read-skill';
import { nextSafeFixes } from './safe-fixes';

function read(content: string | Uint8Array, others: Files = {}, context: SkillContext = {}) {
  const files: Files = { 'SKILL.md': content, ...others };
  return readSkill(
    { folderName: 'notes', files: Object.keys(files), read: (path) => Buffer.from(files[path]) },
    context,
  );
}
const withFields = (more: string, body?: string) => skillText('notes', more, body);
const described = (value: string) => `---\nname: notes\ndescription: ${value}\n---\nBody\n`;
const codes = (...args: Parameters<typeof read>) => read(...args).report.diagnostics.map(({ code }) => code);

function fixed(text: string): string {
  const edits = nextSafeFixes(read(text).report.diagnostics).flatMap((fix) => fix.edits ?? []);
  return edits.length > 0 ? fixed(applyEdits(text, edits)) : text;
}

// The verdicts are those of skills-ref 0.1.1 and google-adk 2.17.1.
test.each([
  ['a plain skill', withFields(''), true, true, undefined],
  ['CRLF', withFields('').replaceAll('\n', '\r\n'), true, true, undefined],
  ['an unindented line inside quotes', described('"Use when\nasked."'), true, true, undefined],
  ['a byte-order mark', `\uFEFF${withFields('')}`, false, false, 'byte-order-mark'],
  ['UTF-16', Buffer.from(`\uFEFF${withFields('')}`, 'utf16le'), false, false, 'not-utf8'],
  ['blank lines first', `\n\n${withFields('')}`, false, false, 'text-before-frontmatter'],
  ['a comment on the fence', withFields('').replace('---', '--- # top'), true, false, 'fence-malformed'],
  ['a tab on the fence', withFields('').replace('---', '---\t'), false, true, 'yaml-tab'],
  ['dashes in a plain value', described('Use when a --- b'), true, true, 'dashes-in-frontmatter'],
  ['dashes in quotes', described('"Use when a --- b"'), false, true, 'dashes-in-frontmatter'],
  ['a colon in a value', described('Use when: asked'), false, false, 'yaml-needs-quotes'],
  ['a tab after a colon', withFields('license:\tMIT\n'), false, false, 'yaml-tab'],
  ['brackets', withFields('metadata: {a: b}\n'), false, true, 'yaml-flow-style'],
  ['brackets closed in column 1', withFields('metadata: {\n  a: b\n}\n'), false, true, 'yaml-flow-style'],
  ['colour codes', withFields('\x1b[32mlicense: MIT\x1b[0m\n'), false, false, 'yaml-control-character'],
  ['no-break spaces for an indent', withFields('\xa0\xa0a: b\n'), false, true, 'yaml-odd-indent'],
  ['an anchor', withFields('license: &a MIT\n'), false, true, 'yaml-anchor'],
  ['a repeated key', withFields('license: a\nlicense: b\n'), false, true, 'yaml-repeated-key'],
  ['uneven indents', withFields('metadata:\n  a:\n    b: c\n  d:\n      e: f\n'), false, true, 'yaml-uneven-indent'],
  ['an impossible date', withFields('metadata:\n  on-day: 2026-02-30\n'), true, false, 'yaml-value'],
  ['a number for text', withFields('compatibility: 3.10\n'), true, false, 'field-not-text'],
  ['an empty compatibility', withFields('compatibility:\n'), true, true, 'compatibility-empty'],
  ['a long compatibility', withFields(`compatibility: ${'x'.repeat(501)}\n`), false, false, 'compatibility-too-long'],
  ['1,024 emoji', described('🌊'.repeat(1024)), true, true, undefined],
  ['1,025 emoji', described('🌊'.repeat(1025)), false, false, 'description-too-long'],
  ['a list of tools', withFields('allowed-tools:\n  - Read\n'), true, false, 'allowed-tools-list'],
  ['empty metadata', withFields('metadata:\n'), true, false, 'metadata-not-mapping'],
  ['a boolean key', withFields('metadata:\n  on: a\n'), true, false, 'key-not-text'],
  ['a quoted flag', withFields('metadata:\n  adk_inject_state: "true"\n'), true, false, 'inject-state-not-boolean'],
  ['a key of another host', withFields('version: 2\n'), false, true, 'unknown-field'],
  ['another name', skillText('minutes'), false, false, 'name-folder-mismatch'],
  ['capitals', skillText('Notes'), false, false, 'name-invalid'],
  ['no name', '---\ndescription: Use when asked.\n---\nBody', false, false, 'name-missing'],
])('plays a skill with %s', (_, content, spec, adk, code) => {
  const { report, skill } = read(content);
  expect(report).toMatchObject({ usable: true, spec, adk });
  expect(skill?.instructions).toMatch(/^(Do the thing\.|Body)$/);
  expect(report.diagnostics[0]?.code).toBe(code);
});

test.each([
  ['', 'frontmatter-missing'],
  ['# Notes\n', 'frontmatter-missing'],
  ['---\nname: notes\ndescription: a\n', 'frontmatter-not-closed'],
  ['---\nname: notes\n---\n', 'description-missing'],
  ['---\n- a\n---\n', 'frontmatter-not-mapping'],
  [described('"never closed'), 'yaml-needs-quotes'],
  [skillText('notes\nstray line'), 'yaml-continuation'],
  [described('one\n  license: MIT'), 'yaml-needs-quotes'],
  [Buffer.from(described('café'), 'latin1'), 'not-utf8'],
  [withFields(`a: ${'['.repeat(50_000)}\n`), 'yaml-limit'],
  [withFields('a: &a [*a]\n'), 'yaml-limit'],
  [
    withFields(
      `a0: &a0 [x, x]\n${Array.from({ length: 60 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`,
    ),
    'yaml-limit',
  ],
  [withFields('', 'x'.repeat(1024 * 1024)), 'too-large'],
])('does not guess, case %#', (content, code) => {
  const { report, skill } = read(content);
  expect(skill).toBeUndefined();
  expect(report.diagnostics).toContainEqual(expect.objectContaining({ code, severity: 'error' }));
});

test('frontmatter has YAML 1.1 values that JSON can hold', () => {
  const values =
    'a: yes, b: y, c: 010, d: 12:30, e: 1e3, f: 1.10, g: .nan, h: 2026-03-01, i: 2026-03-01 09:30:00, j: ~';
  expect(
    read(withFields(`allowed-tools: [Read, Grep]\nmetadata: {${values}}\n__proto__: 1\n`)).skill?.frontmatter,
  ).toEqual({
    name: 'notes',
    description: 'Use when asked.',
    license: null,
    compatibility: null,
    allowed_tools: 'Read Grep',
    metadata: {
      a: true,
      b: 'y',
      c: 8,
      d: 750,
      e: '1e3',
      f: 1.1,
      g: '.nan',
      h: '2026-03-01',
      i: '2026-03-01T09:30:00',
      j: null,
    },
    ['__proto__']: 1,
  });
});

test('serves text with LF and its byte-order mark, binary as bytes, and no binary script', () => {
  const png = Buffer.from([0x89, 0x50, 0x0d, 0x0a]);
  const others = {
    'references/a.md': '\uFEFFa\r\nb\r',
    'assets/b.png': png,
    'scripts/c.py': png,
    'scripts/__pycache__/d.pyc': 'x',
    'e.md': 'x',
  };
  const { skill } = read(withFields(''), others);
  expect(skill?.resourcePaths).toEqual(['references/a.md', 'assets/b.png']);
  expect(skill?.readResource('references/a.md')).toBe('\uFEFFa\nb\n');
  expect(skill?.readResource('assets/b.png')).toEqual(png);
  expect(skill?.readResource('e.md')).toBeUndefined();
});

describe('advice', () => {
  test('places a missing file, and offers the right case', () => {
    const { diagnostics } = read(withFields('', 'See [it](references/A.md).\nRun `scripts/go.py`.'), {
      'references/a.md': 'x',
    }).report;
    expect(diagnostics).toMatchObject([
      {
        code: 'file-wrong-case',
        line: 5,
        column: 10,
        endColumn: 25,
        fixes: [{ safe: true, edits: [{ text: 'references/a.md' }] }],
      },
      { code: 'file-missing', line: 6, fixes: [{ action: { kind: 'create-file', path: 'scripts/go.py' } }] },
    ]);
  });

  test.each([
    'See https://example.com/assets/a.png and src/scripts/build.js.',
    'Use scripts/tools as you like, or references/<topic>.md.',
    '```\n[a](other.md)\n```',
  ])('takes no file from %j', (body) => expect(codes(withFields('', body))).toEqual([]));

  test('follows names through files', () => {
    const others = {
      'references/a b.md': 'See deep.md.',
      'references/deep.md': '',
      'references/lost.md': '',
      'scripts/go.py': 'import util',
      'scripts/util.py': '',
      'templates/t.md': '',
      'LICENSE.txt': '',
    };
    const { diagnostics } = read(withFields('', 'Read references/a b.md, 运行scripts/go.py即可。'), others).report;
    expect(diagnostics.map(({ code, file }) => `${code} ${file}`)).toEqual([
      'file-not-served templates/t.md',
      'reference-nested references/deep.md',
      'file-not-named references/lost.md',
    ]);
  });

  test('knows the workspace', () => {
    const text = withFields(
      'metadata:\n  adk_inject_state: true\n  adk_additional_tools:\n    - a\n    - b\n',
      '{x} {y} {z?}',
    );
    expect(codes(text)).toEqual([]);
    expect(codes(text, {}, { toolNames: ['a'], stateKeys: ['x'] })).toEqual([
      'additional-tool-undefined',
      'placeholder-no-state',
    ]);
  });

  test('on size, triggers and comments', () => {
    expect(codes(withFields('', 'x\n'.repeat(501)))).toEqual(['body-too-long']);
    expect(codes(described('Summarises the notes.'))).toEqual(['description-no-trigger']);
    expect(codes(described('Use when posting to #ops'))).toEqual(['cut-by-comment']);
  });
});

test('safe fixes mend a file and keep its line ends', () => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  const before =
    '\n---\ndescription: Use when: "x"\nallowed-tools: [Read, Grep]\nmetadata:\n\tadk_additional_tools: [a]\n\tv: 1.10\n---\nBody\n';
  const after = `---\nname: notes\ndescription: 'Use when: "x"'\nallowed-tools: Read Grep\nmetadata:\n  adk_additional_tools:\n    - a\n  v: "1.10"\n---\nBody\n`;
  expect(fixed(crlf(before))).toBe(crlf(after));
  expect(read(after).report.diagnostics).toEqual([]);
});

const piece = fc.constantFrom(
  ...[
    '\n',
    '\n',
    '\n  ',
    '\r\n',
    ' ',
    '\t',
    ': ',
    '- ',
    '#',
    '"',
    "'",
    '[',
    ']',
    '{',
    '}',
    ',',
    '&a',
    '*a',
    '!x',
    '|',
    '>',
    '?',
    '\\',
    '---',
    '<<',
  ],
  ...[
    '\nlicense: ',
    '\nmetadata:\n  k: ',
    '\nallowed-tools: ',
    '\nname: ',
    'a',
    'no',
    '1.10',
    '2026-01-01',
    'é',
    '🌊',
    '\0',
    'references/x.md',
  ],
);
const awkward = fc
  .array(piece, { maxLength: 12 })
  .map((pieces) => `---\ndescription: Use when x${pieces.join('')}\n---\nBody\n`);

test('never throws, and places every diagnostic inside the file', () => {
  fc.assert(
    fc.property(fc.oneof(awkward, fc.uint8Array()), (content) => {
      const { report, skill } = read(content);
      expect(skill !== undefined).toBe(report.usable);
      expect(report.diagnostics.some(({ severity }) => severity === 'error')).toBe(!report.usable);
      if (skill) expect(JSON.parse(JSON.stringify(skill.frontmatter))).toEqual(skill.frontmatter);
      const lines = Buffer.from(content)
        .toString()
        .split(/\r\n?|\n/).length;
      for (const { line, endLine = 0, column } of report.diagnostics)
        expect(line >= 1 && column >= 1 && line <= endLine && endLine <= lines).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('safe fixes end, and change neither the description nor a passing verdict', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const [before, after] = [read(text).report, read(fixed(text)).report];
      if (before.usable) expect(after).toMatchObject({ usable: true, description: before.description });
      expect([after.spec || !before.spec, after.adk || !before.adk]).toEqual([true, true]);
    }),
    { seed: 2, numRuns: 1000 },
  );
});
