import { Download, FileText, ImageOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { download } from '@/components/data/download';
import { Button, IconButton } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { baseName } from '@/lib/skills/paths';
import { count, formatBytes } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

const PreviewDialog = lazyDialog(async () => (await import('./preview-dialog')).PreviewDialog);

const SHOWN_AT_FIRST = 12;

export interface ShownFile {
  path: string;
  size: number;
  url: string;
}

export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(path);
}

/** Files to preview and download. Images are shown at once. */
export function FileCards({ files, isOwn }: { files: ShownFile[]; isOwn?: boolean }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  return (
    <div>
      <ul className={`flex flex-wrap items-start gap-2 ${isOwn ? 'justify-end' : ''}`}>
        {files.slice(0, limit).map((file, index) => (
          <FileCard key={`${index} ${file.path} ${file.url.slice(0, 300)}`} file={file} isSmall={isOwn} />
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

function FileCard({ file, isSmall }: { file: ShownFile; isSmall?: boolean }): ReactNode {
  const [unreadable, setUnreadable] = useState(false);
  const [open, setOpen] = useState(false);
  const name = visible(file.path);
  const Icon = unreadable ? ImageOff : FileText;
  return (
    <li className="max-w-full overflow-hidden rounded-lg border bg-panel">
      {isImage(file.path) && !unreadable && (
        <img
          src={file.url}
          alt={name}
          onError={() => setUnreadable(true)}
          className={`mx-auto bg-[#fff] ${isSmall ? 'max-h-28' : 'max-h-72'}`}
        />
      )}
      <div className="flex items-center gap-2 py-0.5 pr-1 pl-2.5 text-xs">
        <button
          type="button"
          aria-label={`Preview ${name}`}
          onClick={() => setOpen(true)}
          className="flex h-6 min-w-0 items-center gap-2 rounded-md text-accent hover:underline"
        >
          <Icon size={13} className="shrink-0 text-muted" />
          <span className="truncate font-mono">{name}</span>
        </button>
        <span className="mr-auto whitespace-nowrap text-muted">
          {formatBytes(file.size)}
          {unreadable && ' · cannot be shown'}
        </span>
        <IconButton
          icon={Download}
          label={`Download ${name}`}
          onClick={() => download(file.url, baseName(file.path))}
        />
      </div>
      {open && <PreviewDialog file={file} onClose={() => setOpen(false)} />}
    </li>
  );
}
