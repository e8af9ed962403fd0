import { type ReactNode, useState } from 'react';
import { useSavePreferences, useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { asText } from '@/components/ui/code';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/states';
import { isObject, type JsonObject } from '@/lib/trace/event';

function parseState(text: string): JsonObject | Error {
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) ? value : new Error('The state must be an object, such as {"city": "Oslo"}.');
  } catch (error) {
    return new Error(`This is not JSON. ${(error as Error).message}`);
  }
}

export function InitialStateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { initialState, configuredState } = useWorkspace();
  const [text, setText] = useState(asText(initialState));
  const [mistake, setMistake] = useState<Error>();
  const save = useSavePreferences(true);
  const configured = asText(configuredState);
  const error = mistake ?? save.error;

  function submit(): void {
    const state = parseState(text);
    setMistake(state instanceof Error ? state : undefined);
    if (state instanceof Error) return;
    // A copy of what agent.yaml says would stop following that file.
    save.mutate({ initialState: asText(state) === configured ? null : state }, { onSuccess: onClose });
  }

  return (
    <Dialog
      title="Initial state"
      description="New chats start from this JSON. Its values fill {placeholders} in the agent's instruction, and in skills that set adk_inject_state. Your version is kept outside the workspace."
      onClose={onClose}
    >
      <textarea
        aria-label="State as JSON"
        aria-invalid={!!mistake}
        rows={10}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="field block py-2 font-mono text-xs"
      />
      <ErrorNotice error={error} className="mt-3" />
      <DialogActions>
        <Button disabled={text === configured} onClick={() => setText(configured)} className="mr-auto">
          Reset to agent.yaml
        </Button>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" busy={save.isPending} onClick={submit}>
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
