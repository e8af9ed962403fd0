import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { SKILL_TOOLS } from '../../trace/tool-names';
import { blockQuote, code, codeBlock, plain } from './markdown';
import { simulator } from './simulator';

const textFrom = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(''));
const markup = textFrom(
  '`',
  '```',
  '~~~',
  '\n',
  '\r',
  '\n\n',
  ' ',
  '# ',
  '> ',
  '*',
  '_',
  '[a]',
  ': b',
  '[^1]',
  '(x)',
  '<pre>',
  '<!--',
  '\\',
  '|',
  'w',
);
const render = (text) => renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, text));

test.each([
  ['a code block', codeBlock, /^<pre><code[^<]*<\/code><\/pre>\n<p>\[a\] end<\/p>$/],
  ['a block quote', blockQuote, /^<blockquote>.*<\/blockquote>\n<p>\[a\] end<\/p>$/s],
  ['inline code', code, /^<p><code>[^<]*<\/code><\/p>\n<p>\[a\] end<\/p>$/],
  ['plain text', (text) => `So ${plain(text)}`, /^<p>[^<]*<\/p>\n<p>\[a\] end<\/p>$/],
])('text cannot break out of %s', (_, quote, shape) => {
  fc.assert(
    fc.property(markup, (text) => void expect(render(`${quote(text)}\n\n[a] end`)).toMatch(shape)),
    { seed: 1, numRuns: 200 },
  );
});

test('any body and prompt end in an answer, and no call is made twice', async () => {
  const text = textFrom(
    'scripts/a.py',
    'references/b.md',
    'tool_c',
    ' ',
    ' ',
    '\n',
    '`',
    '```\n',
    '- ',
    '1. ',
    '## ',
    'If ',
    'tide',
    ', ',
    '--x',
    '(',
    '[',
    ']',
    '<y*>',
    '"',
    '|',
    '3',
    'Oslo',
    'usage: a ',
  );
  const tools = [...SKILL_TOOLS, 'tool_c'].map((name) => ({
    name,
    description: '',
    parameters: { properties: { 'a(': { enum: ['+', ''] } } },
  }));
  const options = { signal: new AbortController().signal, stream: false, onProgress() {} };
  const property = fc.asyncProperty(text, text, text, async (instructions, content, prompt) => {
    const response = {
      result: '<available_skills><skill><name>s</name><description>tide</description></skill></available_skills>',
      skill_name: 's',
      instructions,
      content,
      resources: ['scripts/a.py', 'references/b.md'],
      frontmatter: { metadata: { adk_additional_tools: ['tool_c'] } },
    };
    const messages = [{ role: 'user', parts: [{ text: `s skill ${prompt}` }] }];
    const made = new Set();
    for (;;) {
      const { parts } = await simulator.generate({ system: '', tools, messages }, options);
      const call = parts[0].functionCall;
      if (!call) return void expect(parts[0].text).not.toBe('');
      expect(made).not.toContain(JSON.stringify(call));
      made.add(JSON.stringify(call));
      messages.push({ role: 'model', parts }, { role: 'user', parts: [{ functionResponse: { ...call, response } }] });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
