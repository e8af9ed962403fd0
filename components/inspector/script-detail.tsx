import type { ReactNode } from 'react';
import { CodeSection } from '@/components/ui/code';
import { Notice } from '@/components/ui/states';
import type { JsonObject } from '@/lib/trace/event';
import type { ScriptNotes } from '@/lib/trace/notes';
import { shellLine } from '@/lib/trace/shell-line';

const ENDINGS: Record<NonNullable<ScriptNotes['endedBy']>, string> = {
  time: 'The script ran out of time and was ended.',
  memory: 'The script reached its memory limit and was ended.',
  disk: 'The script filled its scratch space and was ended.',
  output: 'The script printed more than its limit and was ended.',
  stop: 'You stopped the script.',
};

export function ScriptDetail({ script, response }: { script?: ScriptNotes; response: JsonObject }): ReactNode {
  return (
    <>
      {script?.endedBy && <Notice tone="warn">{ENDINGS[script.endedBy]}</Notice>}
      {script && (
        <CodeSection
          title="Command"
          value={script.command[1] === '-c' ? script.command[2] : shellLine(script.command)}
        />
      )}
      <Stream name="Output" printed={script?.stdout} sent={response.stdout} />
      <Stream name="Error stream" printed={script?.stderr} sent={response.stderr} isErrors />
    </>
  );
}

interface StreamProps {
  name: string;
  /** Absent when it is the same as `sent`. */
  printed: string | undefined;
  sent: unknown;
  isErrors?: boolean;
}

function Stream({ name, printed, sent, isErrors }: StreamProps): ReactNode {
  const colour = isErrors ? 'text-warn' : undefined;
  if (!printed)
    return sent || (sent === '' && !isErrors) ? <CodeSection title={name} value={sent} className={colour} /> : null;
  if (!sent) {
    const title = sent === undefined ? name : `${name} · not shown to the model`;
    return <CodeSection title={title} value={printed} className={colour} />;
  }
  return (
    <>
      <CodeSection title={`${name} · as the model got it`} value={sent} className={colour} />
      <CodeSection title={`${name} · as printed`} value={printed} className={colour} />
    </>
  );
}
