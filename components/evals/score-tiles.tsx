import type { ReactNode } from 'react';
import { percent, type Share } from '@/lib/evals/statistics';
import type { TriggerScore } from '@/lib/evals/triggers/report';
import { count } from '@/lib/trace/format';

export function Tile({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <figure aria-label={title} className="min-w-0 space-y-1.5 rounded-lg border px-3.5 py-3 tabular-nums">
      <figcaption className="font-medium text-muted">{title}</figcaption>
      {children}
    </figure>
  );
}

export function ScoreTiles({ score }: { score: TriggerScore }): ReactNode {
  const { passed, prompts, recall, precision } = score;
  return (
    <div className="grid gap-3 @lg:grid-cols-3">
      <Tile title="Prompts passed">
        <p className="font-semibold text-2xl">
          {passed} <span className="font-normal text-muted text-sm @lg:@max-3xl:block">of {prompts}</span>
        </p>
        <div className="h-2 overflow-hidden rounded-full bg-line">
          <div className="h-full bg-good" style={{ width: `${(100 * passed) / prompts}%` }} />
        </div>
        <p className="text-muted text-xs">A prompt counts as loading the skill if half or more of its runs do.</p>
      </Tile>
      <ShareTile title="Recall" share={recall} none="No run of a prompt that should load it has ended.">
        It loaded in {recall.k} of the {count(recall.n, 'run')} where it should.
      </ShareTile>
      <ShareTile title="Precision" share={precision} none="It was not loaded in any run.">
        It was right in {precision.k} of the {count(precision.n, 'run')} where it loaded.
      </ShareTile>
    </div>
  );
}

function ShareTile({
  title,
  share: { rate, low, high },
  none,
  children,
}: {
  title: string;
  share: Share;
  none: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Tile title={title}>
      <p className="font-semibold text-2xl">
        {percent(rate)}{' '}
        <span className="min-h-5 font-normal text-muted text-sm @lg:@max-3xl:block">
          {rate !== null && (
            <>
              {percent(low)} to {percent(high)} <span className="text-xs">(95% interval)</span>
            </>
          )}
        </span>
      </p>
      <div className="relative h-2 rounded-full bg-line">
        {rate !== null && (
          <>
            <div
              className="absolute h-full rounded-full bg-accent/40"
              style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }}
            />
            <div
              className="absolute -top-0.5 size-3 -translate-x-1/2 rounded-full border-2 border-page bg-accent"
              style={{ left: `${rate * 100}%` }}
            />
          </>
        )}
      </div>
      <p className="text-muted text-xs">{rate === null ? none : children}</p>
    </Tile>
  );
}
