import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/components/data/http';
import { useRun } from '@/components/data/run';
import { useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { openPath } from '@/components/editor/open-path';
import { useFork } from '@/components/steer/use-fork';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import type { Acceptance, DifferenceView, ReplayView } from '@/lib/server/tests-api';
import { type Difference, type FieldChange, fieldText } from '@/lib/trace/difference';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { SideBySide } from './side-by-side';
import { testName, useTestsUrl } from './use-tests';

interface DifferenceProps {
  replay: ReplayView;
  difference: DifferenceView;
  /** False while a newer replay is under way. */
  isCurrent: boolean;
  onAccepted: (difference: Difference) => void;
  children: ReactNode;
}

/** What differs at one step, and what can be done about it. */
export function DifferenceDetail({ replay, difference, isCurrent, onAccepted, children }: DifferenceProps): ReactNode {
  const { title, step, fields, cause, alsoIn, source, callId } = difference;
  const url = useTestsUrl(useSelection(({ test }) => test));
  const { steps, isLoose } = useRun();
  const workspace = useWorkspace();
  const fork = useFork();
  const accept = useMutation({
    mutationFn: (others: string[]) => {
      const body: Acceptance = { replayId: replay.replayId, cause, alsoIn: others };
      return request(`${url}/accept`, { method: 'POST', body });
    },
    onSuccess: () => onAccepted(difference),
  });
  const busy = !isCurrent || accept.isPending;
  const here = steps.find(({ call }) => callId && call?.id === callId);

  return (
    <>
      <div className="space-y-3 p-3.5 @lg:p-5">
        <div>
          <h3 className="font-semibold text-base wrap-anywhere">
            <Badge tone="bad" className="mr-2 align-[2px]">
              Differs
            </Badge>
            {visible(title)}
          </h3>
          <p className="mt-1 text-muted wrap-anywhere">
            Step {step} of {replay.stepCount}, field{' '}
            <code className="font-mono text-xs">{visible(fields[0]?.field ?? '')}</code>. The model was not called: its
            replies come from the recording.
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {replay.canAccept && (
            <Button look="primary" busy={busy} onClick={() => accept.mutate(alsoIn.map(({ test }) => test))}>
              {alsoIn.length > 0 ? `Accept in ${alsoIn.length + 1} tests` : 'Accept'}
            </Button>
          )}
          {replay.canAccept && alsoIn.length > 0 && (
            <Button busy={busy} onClick={() => accept.mutate([])}>
              Only here
            </Button>
          )}
          {source && (
            <Button onClick={() => openPath(workspace, source.path, source.line)}>
              Open {visible(source.path.split('/').at(-1) ?? '')}
            </Button>
          )}
          {here && !isLoose && (
            <Button busy={fork.isPending} onClick={() => fork.mutate({ step: here.id })}>
              Continue live from here
            </Button>
          )}
        </div>
        {children}
      </div>
      <Fields fields={fields} />
      {alsoIn.length > 0 && (
        <div className="border-t px-2 py-1">
          <Disclosure
            summary={<span className="text-muted">The same change in {count(alsoIn.length, 'other test')}</span>}
          >
            {alsoIn.map(({ test, difference }) => (
              <Disclosure key={test} summary={<span className="truncate">{testName(test)}</span>}>
                <Fields fields={difference.fields} />
              </Disclosure>
            ))}
          </Disclosure>
        </div>
      )}
    </>
  );
}

function Fields({ fields }: { fields: FieldChange[] }): ReactNode {
  return fields.map(({ field, recorded, now }) => {
    const name = fields.length > 1 && <span className="font-mono font-normal wrap-anywhere"> {visible(field)}</span>;
    return (
      <div key={field} className="border-t pb-1.5">
        <SideBySide before={fieldText(recorded)} after={fieldText(now)} labels={[<>Recorded{name}</>, 'Now']} />
      </div>
    );
  });
}
