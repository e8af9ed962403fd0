import type { ReactNode } from 'react';
import { useRun } from '@/components/data/run';
import { useSend } from '@/components/data/send';
import { AddPromptButton } from '@/components/evals/evals-tab';
import { openModelDialog } from '@/components/models/model-button';
import { ForkButton } from '@/components/steer/fork-button';
import { endingTitle, wasStopped } from '@/components/timeline/step-words';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Notice } from '@/components/ui/states';
import { promptToRepeat } from '@/lib/trace/history';
import type { Turn } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';

/** Closes a turn that is over: why it ended early, or what can be done with its answer. */
export function TurnEnd({ turn }: { turn: Turn }): ReactNode {
  const { send, busy } = useSend();
  const ending = turn.steps.findLast((step) => step.kind === 'ending');
  const answer = turn.steps.flatMap((step) => (step.kind === 'reply' && step.text) || []).join('\n\n');
  const { isLoose } = useRun();
  const again = turn.prompt && !isLoose && (
    <Button
      look={ending ? 'link' : 'small'}
      onClick={() => busy || send({ text: promptToRepeat(turn), attached: turn.attached })}
    >
      {ending ? 'Retry' : 'Run again'}
    </Button>
  );

  if (!ending) {
    return (
      <div className="-mt-1.5 -ml-1.5 flex flex-wrap gap-x-1">
        {answer && <CopyButton text={answer} />}
        {again}
        {turn.prompt && (
          <ForkButton step={turn.steps[0]} look="small">
            Fork from here
          </ForkButton>
        )}
        {turn.prompt && <AddPromptButton turn={turn} />}
      </div>
    );
  }
  const title = endingTitle(ending);
  const actions = (
    <>
      {again}
      {!title && (
        <Button look="link" onClick={openModelDialog}>
          Model settings
        </Button>
      )}
    </>
  );
  return (
    <Notice tone={wasStopped(ending) ? 'info' : 'bad'} action={actions}>
      <strong className="block font-semibold">{title ?? 'The model call failed'}</strong>
      {visible(ending.problem ?? '')}
    </Notice>
  );
}
