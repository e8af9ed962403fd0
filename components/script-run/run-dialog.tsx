import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { InstallNotice, SuspendedNotice } from '@/components/access/access-notices';
import { keyOf, NeedNotice } from '@/components/access/need-notice';
import { useAccess, useNeeds } from '@/components/access/use-access';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { useWorkspace } from '@/components/data/workspace';
import { flushEdits } from '@/components/editor/autosave';
import { AttachButton, AttachedFiles, partsOf, takesFiles } from '@/components/files/attach';
import { FileList } from '@/components/inspector/file-list';
import { OUTCOMES, scriptFacts } from '@/components/inspector/outcome';
import { StepDetail } from '@/components/inspector/step-detail';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/code';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice, Spinner } from '@/components/ui/states';
import type { ScriptRunOrder, ScriptRunView } from '@/lib/server/grants-api';
import { formatDuration } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

type RunDialogProps = Pick<ScriptRunOrder, 'script' | 'chat'> & { line?: string; onClose: () => void };

/** What each script was last run with in this tab. */
const lastLines = new Map<string, string>();

export function RunDialog({ script, chat, line: given, onClose }: RunDialogProps): ReactNode {
  const url = `${workspaceUrl(useWorkspace().name)}/script-runs`;
  const key = JSON.stringify([url, script]);
  const [line, setLine] = useState(given ?? lastLines.get(key) ?? '');
  const [files, onChange] = useState<File[]>([]);
  const abort = useRef<AbortController>(undefined);
  useEffect(() => () => abort.current?.abort(), []);
  const { mutate, reset, data, error, isPending } = useMutation({
    meta: { showsError: true },
    async mutationFn(signal: AbortSignal) {
      await flushEdits();
      const body: ScriptRunOrder = { script, chat, line, attachments: await partsOf(files) };
      return requestJson<ScriptRunView>(url, { method: 'POST', body, signal });
    },
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (isPending) return;
    lastLines.set(key, line);
    abort.current = new AbortController();
    mutate(abort.current.signal);
  }

  function stop(): void {
    reset();
    abort.current?.abort();
  }

  return (
    <Dialog
      title={script ? `Run ${visible(script.file)}` : 'Run a command'}
      description={`It runs in the sandbox, without a model.${chat ? " It gets a copy of this chat's files, and the chat stays as it is." : ''}`}
      onClose={onClose}
    >
      <form onSubmit={submit} className="space-y-2" {...takesFiles({ files, onChange })}>
        <label className="block font-medium">
          {script ? 'Arguments' : 'Command'}
          <textarea
            rows={1}
            spellCheck={false}
            value={line}
            placeholder={script && "--name 'two words' data.csv"}
            onChange={({ target }) => setLine(target.value)}
            onKeyDown={(event) =>
              event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && submit(event)
            }
            className="field field-sizing-content mt-1 block h-auto max-h-48 resize-none py-1.5 font-mono font-normal text-xs"
          />
        </label>
        <AttachedFiles files={files} onChange={onChange} />
        <div className="flex items-center gap-2">
          <AttachButton files={files} onChange={onChange} className="mr-auto -ml-2" />
          {isPending && <Button onClick={stop}>Stop</Button>}
          <Button type="submit" look="primary" busy={isPending}>
            {isPending && <Spinner />} Run
          </Button>
        </div>
      </form>
      <div className="mt-3 space-y-2 empty:hidden">
        <ErrorNotice error={error} />
        {data && <Result run={data} from={`${url}/${data.id}`} />}
      </div>
    </Dialog>
  );
}

function Result({ run: { step }, from }: { run: ScriptRunView; from: string }): ReactNode {
  const { label, tone } = OUTCOMES[step.outcome];
  const { files = [], needs: shown = [], script } = step.notes ?? {};
  const skills = shown.length > 0 && step.skill ? [step.skill] : [];
  const needs = useNeeds({ skills, shown })?.filter(({ kind }) => shown.some((need) => need.kind === kind));
  const { data: access } = useAccess();
  return (
    <>
      <p role="status" className="flex items-center gap-2 text-muted text-xs">
        <Badge tone={tone}>{label}</Badge>
        {[...scriptFacts(script), formatDuration(step.durationMs ?? 0)].join(' · ')}
      </p>
      {access && <SuspendedNotice access={access} />}
      {needs?.map((need) => (
        <NeedNotice key={keyOf(need)} need={need} />
      ))}
      {access && <InstallNotice access={access} />}
      <StepDetail step={step} />
      {files.length > 0 && (
        <Section title="Files made">
          <FileList files={files} from={from} />
        </Section>
      )}
    </>
  );
}
