import type { ReactNode } from 'react';
import { collisionsOf, type WordMatch } from '@/lib/evals/triggers/word-match';
import { count } from '@/lib/trace/format';

const COLLISIONS_SHOWN = 3;
const WORDS_SHOWN = 6;

export function quoted(words: readonly string[]): string {
  const shown = words.slice(0, WORDS_SHOWN).map((word) => `“${word}”`);
  return shown.join(', ') + (words.length > WORDS_SHOWN ? '…' : '');
}

export function WordMatchSummary({ matches }: { matches: readonly WordMatch[] }): ReactNode {
  if (matches.length === 0) return null;
  const collisions = collisionsOf(matches).slice(0, COLLISIONS_SHOWN);
  return (
    <div role="status" aria-label="Word match" className="text-muted wrap-anywhere">
      <p>
        <strong className="font-medium text-ink">
          Word match: {matches.filter(({ agrees }) => agrees).length} of {count(matches.length, 'prompt')} as expected.
        </strong>{' '}
        It counts shared words as you type, and is not a model’s rate.
      </p>
      {collisions.map(({ name, prompts, words }) => (
        <p key={name} className="text-warn">
          Collides with {name} in {count(prompts, 'prompt')}
          {words.length > 0 && `, on ${quoted(words)}`}.
        </p>
      ))}
    </div>
  );
}
