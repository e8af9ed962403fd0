import { type ReactNode, useState } from 'react';
import { download } from '@/components/data/download';
import { type Doc, fileUrl } from '@/components/editor/documents';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { baseName } from '@/lib/skills/paths';
import { formatBytes } from '@/lib/trace/format';

/** A file that is not edited as text. */
export function MediaPreview({ doc: { home, path, saved } }: { doc: Doc }): ReactNode {
  const url = `${fileUrl(home, path, 'file/raw')}&version=${saved.version}`;
  const [broken, setBroken] = useState<string>();
  const name = baseName(path);
  if (/\.(?:png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i.test(path) && broken !== url)
    return (
      <img src={url} alt={name} onError={() => setBroken(url)} className="m-3.5 min-h-0 flex-1 object-scale-down" />
    );
  if (/\.pdf$/i.test(path) && navigator.pdfViewerEnabled)
    return <iframe key={url} src={`${url}#navpanes=0&view=FitH`} title={name} className="min-h-0 flex-1" />;
  return (
    <Empty title="This file cannot be shown here">
      It is not text, or is too large to edit.
      <Button look="link" onClick={() => download(url, name)}>
        Download it ({formatBytes(saved.size)})
      </Button>
    </Empty>
  );
}
