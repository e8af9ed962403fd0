import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { request, workspaceUrl } from '@/components/data/http';
import { closeFile, useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { isImage } from '@/components/inspector/file-list';
import { IconButton } from '@/components/ui/button';
import { Pane } from '@/components/ui/pane';
import { Empty, Pending } from '@/components/ui/states';
import { formatBytes, formatNumber } from '@/lib/trace/format';
import { estimateTokens } from '@/lib/trace/tokens';
import { Lines } from './lines';

async function fetchFile(url: string, signal: AbortSignal): Promise<{ size: number; text?: string }> {
  const bytes = await (await request(url, { signal })).arrayBuffer();
  const text = new TextDecoder().decode(bytes);
  return { size: bytes.byteLength, text: text.includes('\0') ? undefined : text };
}

/** The selected file of a skill, read-only. */
export function FileViewer(): ReactNode {
  const workspace = useWorkspace();
  const { skill: id = '', file = '', line } = useSelection();
  const skill = workspace.skills.find((each) => each.id === id);
  const url = `${workspaceUrl(workspace.name)}/skill-file?${new URLSearchParams({ skill: id, path: file })}`;
  const query = useQuery({
    queryKey: ['workspace', workspace.name, 'file', url],
    queryFn: ({ signal }) => fetchFile(url, signal),
  });
  const text = query.data?.text;
  return (
    <Pane
      label="File"
      title={
        <>
          <span className="font-normal text-muted">{skill?.name ?? id} / </span>
          {file}
        </>
      }
      actions={
        <>
          {text !== undefined && (
            <span className="whitespace-nowrap text-2xs text-muted">≈ {formatNumber(estimateTokens(text))} tokens</span>
          )}
          <IconButton icon={X} label="Close the file" onClick={closeFile} />
        </>
      }
    >
      {!query.data || query.error ? (
        <Pending query={query} what="the file" className="m-3.5" />
      ) : isImage(file) && text === undefined ? (
        <img src={`${url}&at=${query.dataUpdatedAt}`} alt={file} className="m-3.5 min-h-0 flex-1 object-scale-down" />
      ) : text === undefined ? (
        <Empty title="This file is not text">{formatBytes(query.data.size)}</Empty>
      ) : (
        <Lines key={url} text={text} marked={Number(line)} />
      )}
    </Pane>
  );
}
