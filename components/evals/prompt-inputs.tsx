import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import type { TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import { ShouldSelect } from './parts';

function isEnter({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
  return key === 'Enter' && !shiftKey && !nativeEvent.isComposing;
}

export function PromptText({
  label,
  text,
  onCommit,
}: {
  label: string;
  text: string;
  onCommit: (text: string) => void;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    if (typed?.trim() && typed !== text) onCommit(typed);
    setTyped(undefined);
  };
  return (
    <textarea
      aria-label={label}
      rows={1}
      value={typed ?? text}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Escape') setTyped(undefined);
        if (!isEnter(event)) return;
        event.preventDefault();
        commit();
      }}
      className="field-sizing-content block max-h-40 w-full resize-none rounded-md px-2 py-1 hover:bg-hover"
    />
  );
}

export function NewPrompt({ onAdd }: { onAdd: (queries: TriggerQuery[], onSuccess: () => void) => void }): ReactNode {
  const [text, setText] = useState('');
  const [should, setShould] = useState(true);
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  const submit = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    // What was typed meanwhile is the start of the next prompt.
    const clear = (): void => setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    if (lines.length > 0)
      onAdd(
        lines.map((query) => ({ query, should_trigger: should })),
        clear,
      );
  };
  return (
    <form onSubmit={submit} className="flex flex-wrap items-start gap-2">
      <textarea
        aria-label="New prompt"
        placeholder="Type a prompt, or paste one on each line"
        rows={1}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => isEnter(event) && submit(event)}
        className="field field-sizing-content max-h-40 flex-1 basis-64 resize-none py-1.25"
      />
      <ShouldSelect label="Expected of the new prompt" value={should} onChange={setShould} />
      <Button type="submit" disabled={lines.length === 0}>
        {lines.length > 1 ? `Add ${lines.length} prompts` : 'Add prompt'}
      </Button>
    </form>
  );
}
