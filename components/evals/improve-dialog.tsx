import type { ReactNode } from 'react';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/states';
import { describeEstimate, estimateRewrite } from '@/lib/evals/estimate';
import { REWRITE_ROUNDS } from '@/lib/evals/triggers/rewrite-report';
import type { SuiteView } from '@/lib/server/evals-api';
import { useRunSettings, useStart } from './evals-data';

export function ImproveDialog({ suite, onClose }: { suite: SuiteView; onClose: () => void }): ReactNode {
  const { model } = useStatus();
  const start = useStart();
  const { queries } = suite.triggerSet;
  const estimate = estimateRewrite(
    queries.length,
    useRunSettings((settings) => settings.runs),
    suite.listsFirst,
  );
  const canSplit = [true, false].every(
    (should) => queries.filter((each) => each.should_trigger === should).length >= 2,
  );
  return (
    <Dialog
      title="Improve the description"
      description="Nothing is written until you accept a rewrite."
      onClose={onClose}
    >
      <ol className="mb-3 list-decimal space-y-1 pl-5 wrap-anywhere">
        <li>40% of the prompts are held out. The model that rewrites never sees them.</li>
        <li>
          {model} proposes up to {REWRITE_ROUNDS} descriptions, from what went wrong in the other prompts.
        </li>
        <li>Each is tested, and judged on the held-out prompts.</li>
      </ol>
      {canSplit ? (
        <p className="text-muted">Up to {describeEstimate([estimate])}.</p>
      ) : (
        <Notice tone="warn">First add at least two prompts that should load the skill, and two that should not.</Notice>
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={!canSplit}
          busy={start.isPending}
          onClick={() =>
            start.mutate({ kind: 'rewrite', skills: [suite.skill], models: [model] }, { onSuccess: onClose })
          }
        >
          Start
        </Button>
      </DialogActions>
    </Dialog>
  );
}
