import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { useWorkspace } from '@/components/data/workspace';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Empty, ErrorNotice, Pending } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import { ChangedLines } from '@/components/viewer/changed-lines';
import type { FileView, HistoryEntry, KeptView } from '@/lib/server/files-api';
import { formatBytes } from '@/lib/trace/format';
import { applyChange } from './changes';
import { fileUrl, saveAll } from './documents';

const TONES = { edited: 'muted', deleted: 'bad', replaced: 'warn' } as const;
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function HistoryDialog({ path = '', onClose }: DialogProps<'history'>): ReactNode {
  const workspace = useWorkspace();
  const [filter, setFilter] = useState(path);
  const [cursor, setCursor] = useState<string>();
  const query = useQuery({
    queryKey: ['workspace', workspace.name, 'history'],
    queryFn: () => saveAll().then(() => requestJson<HistoryEntry[]>(`${workspaceUrl(workspace.name)}/history`)),
    gcTime: 0,
  });
  const rows = useMemo(() => {
    const wanted = filter.toLowerCase();
    return (query.data ?? [])
      .filter(({ path }) => path.toLowerCase().includes(wanted) || wanted.startsWith(`${path.toLowerCase()}/`))
      .map((entry) => ({ key: entry.id, ...entry }));
  }, [query.data, filter]);
  const chosen = rows.find(({ key }) => key === cursor) ?? rows[0];
  const restore = useMutation({
    mutationFn: ({ id, path }: HistoryEntry) => applyChange(workspace, { kind: 'restore', id }, `Restored ${path}.`),
    onSuccess: onClose,
    meta: { showsError: true },
  });

  return (
    <Dialog
      wide
      title="History"
      description="Files and folders as they were before Skillyard overwrote or deleted them. What a restore replaces is kept too."
      onClose={onClose}
    >
      <input
        type="search"
        aria-label="Filter by path"
        placeholder="Filter by path"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
        className="field"
      />
      {!query.data && <Pending query={query} what="the history" className="mt-3" />}
      {query.data && !chosen && (
        <Empty title={filter ? `No earlier version of “${filter}”` : 'Nothing has been changed yet'} />
      )}
      {chosen && (
        <div className="mt-3 grid gap-3 md:grid-cols-[18rem_minmax(0,1fr)]">
          <div className="flex h-44 min-w-0 flex-col overflow-hidden rounded-lg border md:h-[45dvh]">
            <Tree
              label="Versions"
              rows={rows}
              rowHeight={50}
              cursor={chosen.key}
              selected={chosen.key}
              onCursor={({ key }) => setCursor(key)}
            >
              {({ path, isFolder, reason, at }) => (
                <div className="px-3 py-1.5">
                  <p title={path} className="truncate font-mono text-xs">
                    {path}
                    {isFolder && '/'}
                  </p>
                  <p className="flex items-center gap-2 text-muted text-xs">
                    <Badge tone={TONES[reason]}>{reason}</Badge> {moment.format(at)}
                  </p>
                </div>
              )}
            </Tree>
          </div>
          <ScrollBox label="The earlier version" className="max-h-[45dvh] min-w-0">
            <Kept entry={chosen} />
          </ScrollBox>
        </div>
      )}
      <ErrorNotice error={restore.error} className="mt-3" />
      <DialogActions>
        <Button
          look="primary"
          disabled={!chosen}
          busy={restore.isPending}
          onClick={() => chosen && restore.mutate(chosen)}
        >
          Restore this version
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function Kept({ entry: { id, path, isFolder, size } }: { entry: HistoryEntry }): ReactNode {
  const workspace = useWorkspace();
  const query = useQuery({
    queryKey: ['workspace', workspace.name, 'history', id],
    queryFn: () =>
      Promise.all([
        requestJson<KeptView>(`${workspaceUrl(workspace.name)}/history/${id}`),
        isFolder ? undefined : requestJson<FileView>(fileUrl(workspace, path)),
      ]),
    gcTime: 0,
  });
  if (!query.data) return <Pending query={query} what="that version" />;
  const [{ text = query.data[0].files?.join('\n') }, now] = query.data;
  if (text === undefined) return <Empty title="This file is not text">{formatBytes(size)}</Empty>;
  if (now?.text === undefined) return <Code text={text} />;
  return <ChangedLines before={now.text} after={text} labels={['Now', 'This version']} />;
}
