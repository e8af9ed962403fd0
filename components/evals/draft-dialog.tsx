import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { requestJson } from '@/components/data/http';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Pending } from '@/components/ui/states';
import type { TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { useEditSuite, useSuiteUrl } from './evals-data';

export function DraftDialog({ skill, onClose }: { skill: string; onClose: () => void }): ReactNode {
  const url = `${useSuiteUrl(skill)}/drafts`;
  const { model } = useStatus();
  const edit = useEditSuite(skill);
  const [dropped, setDropped] = useState<string[]>([]);
  const drafts = useQuery({
    queryKey: ['drafts', url],
    queryFn: ({ signal }) => requestJson<TriggerQuery[]>(url, { method: 'POST', signal }),
    gcTime: 0,
  });
  const kept = drafts.data?.filter(({ query }) => !dropped.includes(query)) ?? [];
  const toggle = (query: string): void =>
    setDropped(dropped.includes(query) ? dropped.filter((each) => each !== query) : [...dropped, query]);

  return (
    <Dialog
      title="Draft prompts"
      description={`Written and labelled by ${model}, in one call. Keep those that you agree with.`}
      onClose={onClose}
    >
      {!drafts.data && <Pending query={drafts} what="the drafts" />}
      {drafts.data?.length === 0 && <p>The model came up with nothing that you do not have already.</p>}
      {[true, false].map((should) => {
        const own = drafts.data?.filter(({ should_trigger }) => should_trigger === should) ?? [];
        return (
          own.length > 0 && (
            <fieldset key={String(should)} className="mb-3">
              <legend className="mb-1 font-medium">
                {should ? 'Should load it' : 'Near misses, which should not'}
              </legend>
              {own.map(({ query }) => (
                <label key={query} className="-mx-2 flex gap-2 rounded-md px-2 py-1 wrap-anywhere hover:bg-hover">
                  <input
                    type="checkbox"
                    checked={!dropped.includes(query)}
                    onChange={() => toggle(query)}
                    className="mt-0.75 size-3.5 shrink-0 accent-accent"
                  />
                  {visible(query)}
                </label>
              ))}
            </fieldset>
          )
        );
      })}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={kept.length === 0}
          busy={edit.isPending}
          onClick={() => edit.mutate({ prompts: { add: kept } }, { onSuccess: onClose })}
        >
          {kept.length > 0 ? `Add ${count(kept.length, 'prompt')}` : 'Add'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
