import { editor } from './monaco';

/** Monaco takes only hex colours, so the page's own are read as they now resolve. */
function colourOf(name: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--color-${name})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

const TOKENS = {
  ink: ['', 'string.yaml'],
  muted: ['comment'],
  l2: ['keyword', 'type', 'tag'],
  l1: ['attribute', 'variable', 'namespace', 'metatag'],
  l3: ['number', 'constant', 'keyword.yaml'],
  good: ['string', 'regexp', 'attribute.value'],
};

const PARTS = {
  page: ['editor.background', 'editorWidget.background', 'menu.background', 'input.background'],
  ink: [
    'editor.foreground',
    'editorLineNumber.activeForeground',
    'editorSuggestWidget.selectedForeground',
    'editorSuggestWidget.selectedIconForeground',
    'list.activeSelectionForeground',
  ],
  muted: ['editorLineNumber.foreground', 'editorLineNumber.dimmedForeground', 'editorInfo.foreground'],
  line: ['editorWidget.border', 'widget.border', 'editorIndentGuide.background1'],
  selected: ['list.activeSelectionBackground', 'editorSuggestWidget.selectedBackground'],
  accent: [
    'focusBorder',
    'textLink.foreground',
    'list.highlightForeground',
    'list.focusHighlightForeground',
    'editorLightBulb.foreground',
    'editorLightBulbAutoFix.foreground',
  ],
  warn: ['editorWarning.foreground'],
  bad: ['editorError.foreground'],
};

function colourEach(names: Record<string, string[]>): [string, string][] {
  return Object.entries(names).flatMap(([name, parts]) => {
    const colour = colourOf(name);
    return parts.map((part): [string, string] => [part, colour]);
  });
}

function applyTheme(): void {
  editor.defineTheme('skillyard', {
    base: colourOf('page') < '#8' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      ...colourEach(TOKENS).map(([token, foreground]) => ({ token, foreground })),
      { token: 'strong', fontStyle: 'bold' },
    ],
    colors: { ...Object.fromEntries(colourEach(PARTS)), 'editor.selectionBackground': `${colourOf('accent')}40` },
  });
  editor.setTheme('skillyard');
}

/** Keeps Monaco in the page's theme and font. */
export function followTheme(): void {
  applyTheme();
  new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ['data-theme'] });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', applyTheme);
  document.fonts.addEventListener('loadingdone', () => editor.remeasureFonts());
}
