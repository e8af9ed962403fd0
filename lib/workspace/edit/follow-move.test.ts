import { expect, test } from 'vitest';
import { followMove } from './follow-move';

const FILES = ['forms.md', 'themes/a.md', 'references/my notes.md', 'scripts/run.py'];

test.each([
  [
    'forms.md',
    'references/forms.md',
    'See FORMS.md, `./forms.md`.',
    'See references/forms.md, `./references/forms.md`.',
  ],
  ['forms.md', 'references/forms.md', 'Not docs/forms.md, ../forms.md or my-forms.md.', undefined],
  [
    'themes',
    'assets/themes',
    'The themes in themes/, as themes/a.md.',
    'The themes in assets/themes/, as assets/themes/a.md.',
  ],
  ['references/my notes.md', 'references/a b.md', '[x](references/my%20notes.md)', '[x](references/a%20b.md)'],
  ['scripts/run.py', 'scripts/go.py', 'python {baseDir}/scripts/run.py', 'python {baseDir}/scripts/go.py'],
])('%s to %s in %j', (from, to, before, after = before) => {
  expect(followMove(before, FILES, from, to)).toBe(after);
});
