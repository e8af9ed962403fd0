import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, test } from 'vitest';
import { markdownPieces } from './markdown-pieces';

const html = (text) => renderToStaticMarkup(createElement(ReactMarkdown, {}, text)).replaceAll('\n', '');

const anyBlock = fc.constantFrom(
  'word '.repeat(200),
  '# Heading',
  '- item',
  '1. item\n\n   more',
  '> quote',
  '```js\ncode\n\nmore code\n```',
  '````\n```\n\ninner\n```\n````',
  '~~~\n\ntext\n~~~',
);

test('the pieces join up to the text, and read the same apart as together', () => {
  fc.assert(
    fc.property(fc.array(anyBlock, { minLength: 15, maxLength: 30 }), (blocks) => {
      const text = blocks.join('\n\n');
      const pieces = markdownPieces(text);
      expect(pieces.join('')).toBe(text);
      expect(pieces.map(html).join('')).toBe(html(text));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a long reply is cut', () => {
  expect(markdownPieces(`${'word '.repeat(400)}\n\n`.repeat(5))).toHaveLength(5);
});
