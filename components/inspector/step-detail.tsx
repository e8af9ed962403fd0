import type { ReactNode } from 'react';
import { useLiveOutput } from '@/components/data/live';
import { toneOf } from '@/components/timeline/step-words';
import { asText, CodeSection, Section } from '@/components/ui/code';
import { CopyButton } from '@/components/ui/copy-button';
import { Notice } from '@/components/ui/states';
import { runsScript } from '@/lib/trace/describe-call';
import type { JsonObject } from '@/lib/trace/event';
import type { Step } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';
import { CatalogueList } from './catalogue-list';
import { FileList } from './file-list';
import { ScriptDetail } from './script-detail';

/** What went into a step and what came out, for the inspector and for a step unfolded in the chat. */
export function StepDetail({ step }: { step: Step }): ReactNode {
  return (
    <>
      {[...new Set(step.notes?.warnings)].map((warning) => (
        <Notice key={warning} tone="warn">
          {visible(warning)}
        </Notice>
      ))}
      {step.thought && <CodeSection title="Reasoning" value={step.thought} />}
      {step.text && <CodeSection title="Text" value={step.text} />}
      {step.kind === 'ending' && (
        <Notice tone={toneOf(step) === 'bad' ? 'bad' : 'info'}>{visible(step.problem ?? '')}</Notice>
      )}
      {step.kind === 'state' &&
        step.changes.map(({ key, after }) => <CodeSection key={key} title={key} value={after} />)}
      {step.call && <CallDetail step={step} args={step.call.args ?? {}} />}
    </>
  );
}

function CallDetail({ step, args }: { step: Step; args: JsonObject }): ReactNode {
  const { response, notes } = step;
  const output = useLiveOutput(step);
  const isPlain = response && !response.error && (runsScript(step) ? notes?.script : step.tool);
  return (
    <>
      {!isPlain && Object.keys(args).length > 0 && <CodeSection title="Arguments" value={args} />}
      {output && <CodeSection title="Latest output" value={output.slice(-4000)} />}
      {(notes?.script || (runsScript(step) && response && !response.error)) && (
        <ScriptDetail script={notes?.script} response={response ?? {}} />
      )}
      {response && <ResponseDetail step={step} response={response} />}
    </>
  );
}

function ResponseDetail({ step, response }: { step: Step; response: JsonObject }): ReactNode {
  if (response.error) return <CodeSection title="Error" value={response.error} className="text-bad" />;
  const { skill_name: _skill, instructions, ...rest } = response;
  if (runsScript(step)) return null;
  if (step.tool === 'list_skills') {
    return (
      <Section title="Catalogue" action={<CopyButton text={asText(response.result)} />}>
        <CatalogueList source={response.result} />
      </Section>
    );
  }
  if (step.tool === 'load_skill') {
    return (
      <>
        <CodeSection title="Instructions, as the model got them" value={instructions} />
        <CodeSection title="Sent with them" value={rest} />
      </>
    );
  }
  if ((step.file || step.name === 'ReadFile') && 'content' in response)
    return <CodeSection title={step.file ?? visible(step.subject)} value={response.content} />;
  return (
    <>
      <CodeSection title="Result" value={response} />
      {step.notes?.attachment && (
        <Section title="Attached to the next request only">
          <FileList files={[step.notes.attachment]} />
        </Section>
      )}
    </>
  );
}
