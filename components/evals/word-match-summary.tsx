import type { ReactNode } from 'react';
import { collisionsOf } from '@/lib/evals/triggers/word-match';
import { count } from '@/lib/trace/format';
import type { WordMatches } from './use-word-match';

const COLLISIONS_SHOWN = 3;
const WORDS_SHOWN = 6;

export function quoted(words: readonly string[]): string {
  const shown = words.slice(0, WORDS_SHOWN).map((word) => `“${word}”`);
  return shown.join(', ') + (words.length > WORDS_SHOWN ? '…' : '');
}

export function WordMatchSummary({ matches: { prompts, alike } }: { matches: WordMatches }): ReactNode {
  const collisions = collisionsOf(prompts).slice(0, COLLISIONS_SHOWN);
  return (
    <div role="status" aria-label="Word match" className="text-muted wrap-anywhere">
      {prompts.length > 0 && (
        <p>
          <strong className="font-medium text-ink">
            Word match: {prompts.filter(({ agrees }) => agrees).length} of {count(prompts.length, 'prompt')} as
            expected.
          </strong>{' '}
          It counts shared words as you type, and is not a model’s rate.
        </p>
      )}
      {collisions.map(({ name, prompts, words }) => (
        <p key={name} className="text-warn">
          Collides with {name} in {count(prompts, 'prompt')}
          {words.length > 0 && `, on ${quoted(words)}`}.
        </p>
      ))}
      {alike.slice(0, COLLISIONS_SHOWN).map(({ name, characters }) => (
        <p key={name} className="text-warn">
          Starts like {name} for {count(characters, 'character')}. Some agents trim descriptions, so put the difference
          first.
        </p>
      ))}
    </div>
  );
}
