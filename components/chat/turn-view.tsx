import { memo, type ReactNode } from 'react';
import { useLive } from '@/components/data/live';
import { SentFiles } from '@/components/files/sent-files';
import { FileList } from '@/components/inspector/file-list';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice, Spinner } from '@/components/ui/states';
import { useSecondsLeft } from '@/components/ui/use-seconds-left';
import { filesMade } from '@/lib/trace/history';
import type { Step, Turn } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';
import { Markdown } from './markdown';
import { NoSkillLoaded } from './no-skill-loaded';
import { StepChips } from './step-chips';
import { TurnEnd } from './turn-end';

interface TurnViewProps {
  turn: Turn;
  running: boolean;
  selectedId: string | undefined;
}

/** A reply, or the calls between two replies. */
type Block = { id: string; reply: Pick<Step, 'text' | 'thought'> } | { id: string; calls: Step[] };

function blocksOf(steps: Step[]): Block[] {
  const blocks: Block[] = [];
  for (const step of steps) {
    const last = blocks.at(-1);
    if (step.kind === 'reply' || (step.kind === 'ending' && step.text)) blocks.push({ id: step.id, reply: step });
    else if (step.kind === 'call' && last && 'calls' in last) last.calls.push(step);
    else if (step.kind === 'call') blocks.push({ id: step.id, calls: [step] });
  }
  return blocks;
}

export const TurnView = memo(function TurnView({ turn, running, selectedId }: TurnViewProps): ReactNode {
  const last = turn.steps.at(-1);
  // The next queued turn may be running before its prompt arrives.
  const underway = running && last?.kind !== 'reply' && last?.kind !== 'ending';
  const streamed = useLive((live) => (underway ? live.underway.text : ''));
  const blocks = blocksOf(turn.steps);
  // Under the id that its step will have, the streamed text is not drawn anew when its entry comes.
  const streamedId = String(turn.end);
  if (streamed) blocks.push({ id: streamedId, reply: { text: streamed } });
  const files = filesMade(turn.steps);

  return (
    <article aria-label={`Turn ${turn.number}`} className="space-y-3 px-3.5 pt-4.5 pb-3 @lg:px-5">
      {turn.prompt && <Prompt text={turn.prompt} />}
      {turn.attached && <SentFiles parts={turn.attached} />}
      {blocks.map((block) =>
        'calls' in block ? (
          <StepChips key={block.id} steps={block.calls} selectedId={selectedId} />
        ) : (
          <Reply
            key={block.id}
            text={block.reply.text}
            thought={block.reply.thought}
            streams={block.id === streamedId}
          />
        ),
      )}
      {files.length > 0 && <FileList files={files} />}
      {underway && !streamed && last?.outcome !== 'pending' && <Waiting />}
      {!underway && last?.kind === 'reply' && <NoSkillLoaded turn={turn} />}
      {!underway && <TurnEnd turn={turn} />}
    </article>
  );
});

function Prompt({ text }: { text: string }): ReactNode {
  return (
    <p className="ml-auto w-fit max-w-[88%] whitespace-pre-wrap rounded-2xl border bg-panel px-3.5 py-1.5 text-base wrap-anywhere">
      {visible(text)}
    </p>
  );
}

function Reply({ text, thought, streams }: Pick<Step, 'text' | 'thought'> & { streams: boolean }): ReactNode {
  return (
    <div>
      {thought && (
        <Disclosure summary={<span className="text-muted">Reasoning</span>}>
          <p className="whitespace-pre-wrap border-l-2 pl-3 text-muted wrap-anywhere">{visible(thought)}</p>
        </Disclosure>
      )}
      {text && <Markdown text={text} streams={streams} />}
    </div>
  );
}

function Waiting(): ReactNode {
  const waiting = useLive((live) => live.underway.waiting);
  const isOwnMove = useLive((live) => !!live.underway.asking);
  const seconds = useSecondsLeft(waiting?.until);

  if (isOwnMove) return null;
  if (waiting && seconds > 0) {
    return (
      <Notice tone="warn">
        {visible(waiting.reason)} <span role="timer">Trying again in {seconds} s.</span>
      </Notice>
    );
  }
  return (
    <p className="appear-late flex items-center gap-2 text-muted">
      <Spinner /> Waiting for the model…
    </p>
  );
}
