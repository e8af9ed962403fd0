import { type ReactNode, useId, useState } from 'react';
import { useRun } from '@/components/data/run';
import { useSelection } from '@/components/data/selection';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { asText } from '@/components/ui/code';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import { MANUAL, SIMULATOR } from '@/lib/models/catalogue';
import type { Fork } from '@/lib/server/steer-api';
import { sameJson } from '@/lib/trace/allowances';
import { isObject } from '@/lib/trace/event';
import { promptToRepeat } from '@/lib/trace/history';
import type { Step } from '@/lib/trace/step';
import { messageOf } from '@/lib/user-error';
import { useFork } from './use-fork';

const OTHER = '';

function changeOf(step: Step, text: string): Partial<Fork> {
  if (step.kind === 'prompt') return { prompt: text };
  if (!step.response) return {};
  const response: unknown = JSON.parse(text);
  if (!isObject(response)) throw new Error('It must stand in braces.');
  return sameJson(response, step.response) ? {} : { response };
}

export function ForkDialog({ step, onClose }: { step: Step; onClose: () => void }): ReactNode {
  const id = useId();
  const current = useStatus().model;
  const turn = useRun().turns.find(({ steps }) => steps[0]?.id === step.id);
  const isPrompt = step.kind === 'prompt';
  const [text, setText] = useState(isPrompt && turn ? promptToRepeat(turn) : asText(step.response));
  const [choice, setChoice] = useState(useSelection.getState().play ? MANUAL : current);
  const [otherModel, setOtherModel] = useState('');
  const [mistake, setMistake] = useState<string>();
  const fork = useFork(true);
  const error = mistake ?? fork.error?.message;

  function submit(): void {
    try {
      setMistake(undefined);
      fork.mutate(
        { step: step.id, ...changeOf(step, text), model: choice || otherModel.trim() },
        { onSuccess: onClose },
      );
    } catch (thrown) {
      setMistake(`The result is not a JSON object. ${messageOf(thrown)}`);
    }
  }

  const what = isPrompt ? 'sends this prompt' : step.response ? 'gives the model this result' : 'asks the model again';
  return (
    <Dialog
      title={`Fork at ${step.call ? step.name : `this ${isPrompt ? 'prompt' : 'reply'}`}`}
      description={`A new chat keeps what came before, ${what}, and goes on live.`}
      onClose={onClose}
    >
      <form action={submit} className="space-y-3">
        {(isPrompt || step.response) && (
          <div>
            <label htmlFor={id} className="font-medium leading-6">
              {isPrompt ? 'Prompt' : 'Result'}
            </label>
            <textarea
              id={id}
              required
              spellCheck={isPrompt}
              value={text}
              onChange={({ target }) => setText(target.value)}
              className={`field field-sizing-content block h-auto! max-h-[45dvh] min-h-20 py-1.5 ${isPrompt ? '' : 'font-mono text-xs'}`}
            />
          </div>
        )}
        <div className="flex flex-col items-start">
          <label htmlFor={`${id}-model`} className="font-medium leading-6">
            Model
          </label>
          <Select id={`${id}-model`} value={choice} onChange={({ target }) => setChoice(target.value)}>
            {current !== SIMULATOR && <option>{current}</option>}
            <option value={SIMULATOR}>The simulator</option>
            <option value={MANUAL}>You: play the model</option>
            <option value={OTHER}>Another model…</option>
          </Select>
        </div>
        {choice === OTHER && (
          <Field
            label="Model id"
            required
            hint="A Gemini id, or provider/id. Its key must be set."
            value={otherModel}
            onChange={({ target }) => setOtherModel(target.value)}
          />
        )}
        {error && (
          <Notice tone="bad" role="alert">
            {error}
          </Notice>
        )}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" busy={fork.isPending}>
            Fork
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
