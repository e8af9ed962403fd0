import { Download, FileText, ImageOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { download } from '@/components/data/download';
import { useRun } from '@/components/data/run';
import { baseName } from '@/components/timeline/step-words';
import { Button, IconButton } from '@/components/ui/button';
import { count, formatBytes } from '@/lib/trace/format';
import type { StoredFile } from '@/lib/trace/notes';
import { visible } from '@/lib/trace/visible';

const SHOWN_AT_FIRST = 12;

export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(path);
}

/** Files that the chat stores, to download; images are shown too. */
export function FileList({ files }: { files: StoredFile[] }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  return (
    <div>
      <ul className="flex flex-wrap items-start gap-2">
        {files.slice(0, limit).map((file) => (
          <FileCard key={`${file.hash} ${file.path}`} file={file} />
        ))}
      </ul>
      {files.length > limit && (
        <Button look="link" onClick={() => setLimit(limit * 4)}>
          Show more of the {count(files.length, 'file')}
        </Button>
      )}
    </div>
  );
}

function FileCard({ file }: { file: StoredFile }): ReactNode {
  const url = `${useRun().url}/files/${file.hash}?${new URLSearchParams({ name: file.path })}`;
  const [unreadable, setUnreadable] = useState(false);
  const name = visible(file.path);
  const Icon = unreadable ? ImageOff : FileText;
  return (
    <li className="max-w-full overflow-hidden rounded-lg border bg-panel">
      {isImage(file.path) && !unreadable && (
        <img src={url} alt={name} onError={() => setUnreadable(true)} className="mx-auto max-h-72 bg-[#fff]" />
      )}
      <div className="flex items-center gap-2 py-0.5 pr-1 pl-2.5 text-xs">
        <Icon size={13} className="shrink-0 text-muted" />
        <span className="truncate font-mono">{name}</span>
        <span className="mr-auto whitespace-nowrap text-muted">
          {formatBytes(file.size)}
          {unreadable && ' · cannot be shown'}
        </span>
        <IconButton icon={Download} label={`Download ${name}`} onClick={() => download(url, baseName(file.path))} />
      </div>
    </li>
  );
}
