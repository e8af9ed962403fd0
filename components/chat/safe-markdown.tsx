import type { ReactNode } from 'react';
import toElements, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ScrollBox } from '@/components/ui/scroll-box';

const PLUGINS = [remarkGfm];

/** Only a web or mail address becomes a link; a path would lead into this server. */
function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  // Loading an image would send its address, and whatever a skill put in it, to a stranger.
  img: ({ src, alt }) => <Link href={String(src)}>[Image: {alt || String(src)}]</Link>,
  h1: 'h3',
  h2: 'h3',
  input: ({ checked }) => (checked ? '☑' : '☐'),
  table: ({ children }) => (
    <ScrollBox label="Table">
      <table>{children}</table>
    </ScrollBox>
  ),
};

const MOST_KEPT = 64;

/** React starts a background render again with each new word. Without these, a slow machine would never finish one. */
const parsed = new Map<string, ReactNode>();

/** Raw HTML stays text, and nothing is fetched. */
export function SafeMarkdown({ text }: { text: string }): ReactNode {
  const content = parsed.get(text) ?? toElements({ remarkPlugins: PLUGINS, components: COMPONENTS, children: text });
  parsed.set(text, content);
  const [oldest = ''] = parsed.keys();
  if (parsed.size > MOST_KEPT) parsed.delete(oldest);
  return content;
}

/** The parser's first run is far slower than the rest, and had better not be that of the first reply. */
export function warmUp(): void {
  SafeMarkdown({ text: '# a\n\n**b** `c` [d](e)\n\n- f\n\n|g|\n|-|\n|h|\n' });
}
