import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { request } from '@/components/data/http';
import { useWorkspace } from '@/components/data/workspace';
import { saveAll } from '@/components/editor/documents';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice, Spinner } from '@/components/ui/states';
import {
  type ImportCommit,
  type ImportPlan,
  type ImportResult,
  type ImportSource,
  uploadForm,
} from '@/lib/server/import-api';
import { formatMib, LIMITS } from '@/lib/skills/limits';
import { count, formatBytes, formatNumber } from '@/lib/trace/format';
import { arrive } from './arrive';
import { filesIn } from './brought';
import { PlanForm } from './plan-form';
import { Sources } from './sources';
import { type Progress, useTask } from './use-task';

export function ImportDialog({ start, onClose }: DialogProps<'import'>): ReactNode {
  const workspace = useWorkspace();
  const task = useTask();
  const [staged, setStaged] = useState<{ plan: ImportPlan; origin: string }>();
  const plan = staged?.plan.skills.length ? staged.plan : undefined;
  const stageUrl = `/api/imports?${new URLSearchParams({ workspace: workspace.name })}`;

  function stage(source: ImportSource | (FileSystemEntry | File)[]): void {
    setStaged(undefined);
    task.start(Array.isArray(source) ? 'reading' : 'listing', async ({ signal, report, post }) => {
      await saveAll();
      if (!Array.isArray(source)) {
        const repository =
          'address' in source ? /(?:github\.com[/:]|^(?!\w+:))[\w.-]+\/([\w.-]+)/.exec(source.address)?.[1] : '';
        return setStaged({ plan: await post(stageUrl, source), origin: repository ?? '' });
      }
      const files = await filesIn(source, signal, (done) => report({ step: 'reading', done, unit: 'files' }));
      const size = files.reduce((sum, { file }) => sum + file.size, 0);
      if (files.length === 0) throw new Error('There are no files in that.');
      if (size > LIMITS.archiveBytes)
        throw new Error(`That is ${formatMib(size)}, and the limit is ${formatMib(LIMITS.archiveBytes)}.`);
      report({ step: 'sending', done: files.length, unit: 'files' });
      setStaged({ plan: await post(stageUrl, uploadForm(files)), origin: files[0]?.path.split('/')[0] ?? '' });
    });
  }

  function commit(id: string, choice: ImportCommit): void {
    task.start('writing', async ({ post }) => {
      const result = await post<ImportResult>(`/api/imports/${id}/commit`, choice);
      await arrive(workspace, result, onClose);
    });
  }

  const stageBrought = useEffectEvent(stage);
  useEffect(() => {
    if ('brought' in start) stageBrought(start.brought);
  }, [start]);

  const id = staged?.plan.id;
  useEffect(() => {
    // The server drops it by itself after a while, so a failure does not matter.
    if (id) return () => void request(`/api/imports/${id}`, { method: 'DELETE' }).catch(() => {});
  }, [id]);

  const problems =
    staged?.plan.problems.map(({ path, message }) =>
      message.includes(path) || path === '.' ? message : `${path}: ${message}`,
    ) ?? [];
  const error =
    task.error ?? (staged && !plan ? problems.slice(0, 5).join('\n') || 'No SKILL.md was found in that.' : undefined);
  const status = (
    <>
      {error && (
        <Notice tone="bad" role="alert" className="mt-3">
          {error}
        </Notice>
      )}
      {task.progress && <ProgressBar progress={task.progress} onCancel={task.cancel} />}
    </>
  );
  return (
    <Dialog
      title={plan ? `Found ${count(plan.skills.length, 'skill')}` : 'Import skills'}
      description={
        plan
          ? 'Pick what to import. The files are copied as they are, and nothing in them runs.'
          : 'You see what was found before anything is added.'
      }
      onClose={onClose}
    >
      {staged && plan ? (
        <PlanForm
          key={plan.id}
          plan={plan}
          origin={staged.origin}
          leftOut={problems}
          busy={!!task.progress}
          onSubmit={(choice) => commit(plan.id, choice)}
          onCancel={onClose}
        >
          {status}
        </PlanForm>
      ) : (
        <>
          {!('brought' in start && task.progress) && (
            <Sources way={'way' in start ? start.way : 'files'} onSource={stage} />
          )}
          {status}
        </>
      )}
    </Dialog>
  );
}

const STEPS: Record<Progress['step'], string> = {
  reading: 'Reading',
  sending: 'Sending',
  listing: 'Looking for skills',
  downloading: 'Downloading',
  unpacking: 'Unpacking',
  checking: 'Checking',
  writing: 'Copying',
};

function ProgressBar({
  progress: { step, done, total, unit },
  onCancel,
}: {
  progress: Progress;
  onCancel: () => void;
}): ReactNode {
  const format = unit === 'bytes' ? formatBytes : formatNumber;
  const last = unit === 'bytes' ? formatBytes(total || done) : count(total || done, 'file');
  const amount = total ? `${format(done)} of ${last}` : last;
  return (
    <div className="mt-3">
      <div className="flex items-center gap-2">
        <Spinner />
        <span role="status">{STEPS[step]}…</span>
        <span className="mr-auto text-muted tabular-nums">{done > 0 && amount}</span>
        <Button onClick={onCancel}>Stop</Button>
      </div>
      <div
        role="progressbar"
        aria-label={STEPS[step]}
        aria-valuenow={total ? done : undefined}
        aria-valuemax={total}
        className="mt-2 h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div
          className={total ? 'h-full bg-accent transition-[width]' : 'h-full bg-accent/40 motion-safe:animate-pulse'}
          style={{ width: `${total ? (done / total) * 100 : 100}%` }}
        />
      </div>
    </div>
  );
}
