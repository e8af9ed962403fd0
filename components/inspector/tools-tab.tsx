import type { ReactNode } from 'react';
import { useRequestHead } from '@/components/data/requests';
import { useRun } from '@/components/data/run';
import { Badge } from '@/components/ui/badge';
import { asText, Code } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { Empty, Pending } from '@/components/ui/states';
import type { Step } from '@/lib/trace/step';

export function NoRequest(): ReactNode {
  return <Empty title="No request is on record">No model call has ended here, or the chat was made elsewhere.</Empty>;
}

export function ToolsTab({ step, requestIndex }: { step: Step; requestIndex: number | undefined }): ReactNode {
  const hash = useRun().entries[requestIndex ?? -1]?.notes.request?.head;
  const head = useRequestHead(hash);
  if (requestIndex === undefined) return <NoRequest />;
  if (!head.data) return <Pending query={head} what="the tools" />;
  const isAfter = requestIndex > step.entryIndex;
  const { toolsGained = [], toolsLost = [] } = (isAfter && step.notes) || {};
  return (
    <div>
      <p className="mb-1 text-muted text-xs">On offer to the model {isAfter ? 'after' : 'at'} this step, in order.</p>
      {head.data.tools.map(({ name, description, parameters }) => (
        <Disclosure
          key={name}
          summary={
            <>
              <code className="shrink-0 font-semibold text-xs">{name}</code>
              {toolsGained.includes(name) && <Badge tone="good">new</Badge>}
              <span className="truncate text-muted text-xs">{description}</span>
            </>
          }
        >
          <p className="wrap-anywhere">{description}</p>
          <Code text={asText(parameters)} isJson />
        </Disclosure>
      ))}
      {toolsLost.map((name) => (
        <p key={name} className="flex h-7 items-center gap-1.5 pl-[1.1875rem]">
          <code className="text-muted text-xs line-through">{name}</code> <Badge tone="warn">gone</Badge>
        </p>
      ))}
    </div>
  );
}
