import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { request } from '@/components/data/http';
import { useLive } from '@/components/data/live';
import { useRun } from '@/components/data/run';
import { openFile } from '@/components/data/selection';
import { useSend } from '@/components/data/send';
import { useWorkspace } from '@/components/data/workspace';
import { focusEditor } from '@/components/editor/open-path';
import {
  AttachButton,
  AttachedFiles,
  partsOf,
  setDraftFiles,
  takesFiles,
  useDraftFiles,
} from '@/components/files/attach';
import { PlaySwitch } from '@/components/steer/play-switch';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { isFocusFree } from '@/components/ui/keep-focus';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import { oneLine } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { restoreToDraft, setDraft, useDraft } from './draft';
import { useSkillCompletion } from './skill-completion';

const COMPOSER_ID = 'composer';

/** On a touch screen this would bring up a keyboard over the chat, so there it does nothing. */
export function focusComposer(): void {
  if (matchMedia('(pointer: fine)').matches) document.getElementById(COMPOSER_ID)?.focus();
}

export function Composer(): ReactNode {
  const { url } = useRun();
  const blocker = useWorkspace().problems.find(({ severity }) => severity === 'error');
  const { running, queued, failure } = useLive((live) => live.activity);
  const draft = useDraft(({ text }) => text);
  const attached = { files: useDraftFiles(({ files }) => files), onChange: setDraftFiles };
  const completion = useSkillCompletion(draft);
  const { send, busy } = useSend();
  const stop = useMutation({
    mutationFn: (_queued: string[]) => request(`${url}/stop`, { method: 'POST' }),
    onSuccess: (_response, dropped) => restoreToDraft(dropped),
  });
  // Until the first message has made its chat, a second would make another.
  const ready = draft.trim() !== '' && !(busy && !url);

  // At the start, and when it comes back in place of whatever had the focus.
  useEffect(() => {
    if (isFocusFree()) focusComposer();
  }, []);

  function submit(): void {
    if (!ready) return;
    setDraft('');
    setDraftFiles([]);
    const onFailure = (): void => {
      restoreToDraft([draft]);
      setDraftFiles(attached.files);
    };
    send({ text: draft.trim(), attached: partsOf(attached.files), onFailure });
    focusComposer();
  }

  function stopTurn(): void {
    stop.mutate(queued);
    focusComposer();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || completion.handleKey(event)) return;
    if (event.key === 'Escape' && running) stopTurn();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    submit();
  }

  return (
    <>
      {blocker && (
        <Notice
          tone="bad"
          role="alert"
          action={
            <Button
              look="link"
              onClick={() => {
                openFile('.', blocker.file, blocker.line);
                focusEditor();
              }}
            >
              Open it
            </Button>
          }
        >
          No turn can start until {blocker.file} is mended. Line {blocker.line}: {blocker.message}
        </Notice>
      )}
      {failure && (
        <Notice tone="bad" role="alert">
          The last turn could not be stored. {failure}
        </Notice>
      )}
      {queued.length > 0 && <Queue prompts={queued} />}
      <div
        className="relative rounded-xl border bg-page shadow-xs has-[textarea:focus]:border-accent"
        {...takesFiles(attached)}
      >
        {completion.list}
        <AttachedFiles {...attached} className="px-2 pt-2" />
        <textarea
          id={COMPOSER_ID}
          aria-label="Message"
          aria-autocomplete="list"
          {...completion.aria}
          rows={1}
          placeholder="Ask something, or type / to force a skill"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content block max-h-[25dvh] w-full resize-none px-3 pt-2.5 pb-1 text-base outline-none pointer-coarse:text-[1rem]"
        />
        <div className="flex flex-wrap items-center justify-end gap-x-2 p-2 pt-0 pl-3">
          <AttachButton {...attached} className="-ml-2" />
          <PlaySwitch />
          <p className="hidden text-2xs text-muted @xl:pointer-fine:block">Enter sends, Shift+Enter adds a line</p>
          {running && (
            <Button onClick={stopTurn} title="Esc">
              <Square size={11} className="fill-current" /> Stop
            </Button>
          )}
          <Button look="primary" disabled={!ready} onClick={submit}>
            {running ? 'Queue' : 'Send'}
          </Button>
        </div>
      </div>
    </>
  );
}

function Queue({ prompts }: { prompts: string[] }): ReactNode {
  return (
    <ScrollBox label="Queued prompts" className="max-h-24 space-y-1">
      {prompts.map((prompt, index) => (
        <p key={index} className="flex items-center gap-2 text-muted">
          <Badge tone="muted">queued</Badge>
          <span className="truncate">{visible(oneLine(prompt))}</span>
        </p>
      ))}
    </ScrollBox>
  );
}
