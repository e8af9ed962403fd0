import { type ReactNode, useMemo, useState } from 'react';
import { useRequest } from '@/components/data/requests';
import { useRun } from '@/components/data/run';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { asText, Code } from '@/components/ui/code';
import { CopyButton } from '@/components/ui/copy-button';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice, Pending } from '@/components/ui/states';
import { TextDiff } from '@/components/ui/text-diff';
import { requestFrom, requestUpTo } from '@/lib/trace/context';
import { count, oneLine } from '@/lib/trace/format';
import type { Message, ModelRequest } from '@/lib/trace/request';
import { compareRequests, type RequestPart } from '@/lib/trace/request-changes';
import type { Step } from '@/lib/trace/step';
import { visible } from '@/lib/trace/visible';
import { NoRequest } from './tools-tab';

const MESSAGES_AT_FIRST = 5;

export function RequestTab({ step }: { step: Step }): ReactNode {
  const { entries } = useRun();
  const index = requestFrom(entries, step.entryIndex);
  const previousIndex = index === undefined ? undefined : requestUpTo(entries, index - 1);
  const request = useRequest(index);
  const previous = useRequest(previousIndex);
  if (index === undefined) return <NoRequest />;
  if (!request.data) return <Pending query={request} what="the request" />;
  if (previousIndex !== undefined && !previous.data) return <Pending query={previous} what="the request before it" />;
  const caption =
    index === step.entryIndex ? 'What the model was sent to make this step.' : 'What the model was sent next.';
  const unfilled = entries[index]?.notes.request?.missingState?.map((key) => `{${key}}`).join(', ');
  return (
    <>
      {unfilled && (
        <Notice tone="warn" className="mb-2">
          The state had no value for {visible(unfilled)}, so the agent's instruction was sent with that unfilled.
        </Notice>
      )}
      <RequestView caption={caption} request={request.data} previous={previous.data} />
    </>
  );
}

interface RequestViewProps {
  caption: string;
  request: ModelRequest;
  previous: ModelRequest | undefined;
}

function RequestView({ caption, request, previous }: RequestViewProps): ReactNode {
  const { system, tools, messages } = useMemo(() => compareRequests(previous, request), [previous, request]);
  const [limit, setLimit] = useState(MESSAGES_AT_FIRST);
  const shown = messages.filter(({ change }, index) => change !== 'same' || index >= messages.length - limit);
  return (
    <div>
      <div className="mb-1 flex items-start justify-between gap-2">
        <p className="pt-0.5 text-muted text-xs">
          {caption} {previous ? 'Marks compare it with the request before.' : 'It is the first request.'}
        </p>
        <CopyButton text={() => asText(request)} label="Copy JSON" />
      </div>
      <Part title="System instruction" gist={oneLine(request.system)} part={system} />
      <Part
        title={count(request.tools.length, 'tool')}
        gist={request.tools.map(({ name }) => name).join(', ')}
        part={tools}
      />
      {shown.length < messages.length && (
        <Button look="link" className="ml-3" onClick={() => setLimit(limit * 10)}>
          {count(messages.length - shown.length, 'earlier message')}
        </Button>
      )}
      {shown.map((part) => (
        <Part key={part.number} title={`${part.number}. ${part.value.role}`} gist={gistOf(part.value)} part={part} />
      ))}
    </div>
  );
}

function gistOf({ parts }: Message): string {
  const gists = parts.map(({ text, functionCall, functionResponse, inlineData }) => {
    if (functionCall) return `calls ${functionCall.name}`;
    if (functionResponse) return `result of ${functionResponse.name}`;
    return inlineData?.mimeType ?? oneLine(text ?? '');
  });
  return gists.join(', ');
}

function Part({ title, gist, part }: { title: string; gist: string; part: RequestPart<unknown> }): ReactNode {
  const { change, value, before } = part;
  return (
    <Disclosure
      summary={
        <>
          <span className="shrink-0 font-medium">{title}</span>
          <span className="mr-auto truncate text-muted text-xs">{visible(gist)}</span>
          {change !== 'same' && <Badge tone={change === 'new' ? 'good' : 'warn'}>{change}</Badge>}
        </>
      }
    >
      <PartText value={value} before={change === 'changed' ? before : undefined} />
    </Disclosure>
  );
}

function PartText({ value, before }: { value: unknown; before: unknown }): ReactNode {
  return before === undefined ? (
    <Code text={asText(value)} isJson={typeof value !== 'string'} />
  ) : (
    <TextDiff before={asText(before)} after={asText(value)} />
  );
}
