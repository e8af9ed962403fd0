import { languages } from './monaco';

/** Markdown with YAML frontmatter. The body stays plain, as the model reads it, apart from its structure. */
languages.register({ id: 'markdown', extensions: ['.md', '.markdown', '.mdx'] });
languages.setLanguageConfiguration('markdown', { comments: { blockComment: ['<!--', '-->'] } });
languages.setMonarchTokensProvider('markdown', {
  tokenizer: {
    start: [
      [/^---\s*$/, { token: 'fence', switchTo: '@frontmatter', nextEmbedded: 'yaml' }],
      [/./, { token: '@rematch', switchTo: '@body' }],
    ],
    frontmatter: [[/^---\s*$/, { token: 'fence', switchTo: '@body', nextEmbedded: '@pop' }]],
    body: [
      [/^\s*(?:```|~~~).*$/, { token: 'comment', next: '@code' }],
      [/^#{1,6}\s.*$/, 'strong'],
      [/`[^`]+`/, 'text'],
      [/\*\*[^*]+\*\*/, 'strong'],
      [/[^`*]+/, 'text'],
    ],
    code: [
      [/^\s*(?:```|~~~)\s*$/, { token: 'comment', next: '@pop' }],
      [/.+/, 'text'],
    ],
  },
});

/** Monaco's own JSON comes with a language server, of which only the colours are wanted. */
languages.register({ id: 'json', extensions: ['.json', '.jsonl'] });
languages.setMonarchTokensProvider('json', {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'type'],
      [/"(?:[^"\\]|\\.)*"/, 'string'],
      [/-?\d[\d.eE+-]*|true|false|null/, 'number'],
    ],
  },
});
