import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import { Markdown } from '@/components/chat/markdown';
import { download } from '@/components/data/download';
import { request } from '@/components/data/http';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Empty, Pending } from '@/components/ui/states';
import { baseName } from '@/lib/skills/paths';
import { decodeText } from '@/lib/skills/text';
import { formatBytes } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { CsvTable } from './csv-table';
import { isImage, type ShownFile } from './file-cards';
import { HtmlFrame } from './html-frame';

const LONGEST_MARKDOWN = 300_000;
const LONGEST_TEXT = 1_000_000;

export function PreviewDialog({ file, onClose }: { file: ShownFile; onClose: () => void }): ReactNode {
  const name = visible(file.path);
  return (
    <Dialog
      title={visible(baseName(file.path))}
      description={[name.includes('/') && name, formatBytes(file.size)].filter(Boolean).join(' · ')}
      onClose={onClose}
      wide
    >
      {isImage(file.path) ? (
        <img src={file.url} alt={name} className="mx-auto max-h-[62dvh] bg-[#fff]" />
      ) : (
        <Fetched file={file} />
      )}
      <DialogActions>
        <Button onClick={() => download(file.url, baseName(file.path))}>Download</Button>
      </DialogActions>
    </Dialog>
  );
}

function Fetched({ file: { path, url } }: { file: ShownFile }): ReactNode {
  const query = useQuery({
    queryKey: ['preview', useId()],
    queryFn: async ({ signal }) => new Uint8Array(await (await request(url, { signal })).arrayBuffer()),
    gcTime: 0,
    structuralSharing: false,
  });
  if (!query.data) return <Pending query={query} what="the file" />;
  return /\.pdf$/i.test(path) ? <Pdf bytes={query.data} path={path} /> : <Text bytes={query.data} path={path} />;
}

interface ContentProps {
  bytes: Uint8Array<ArrayBuffer>;
  path: string;
}

/** With this type, whatever the bytes are, only the browser's PDF viewer sees them. */
function Pdf({ bytes, path }: ContentProps): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([bytes], { type: 'application/pdf' }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [bytes]);
  if (navigator.pdfViewerEnabled === false)
    return <Empty title="This browser shows no PDFs">Download the file to open it.</Empty>;
  return url && <iframe title={visible(path)} src={url} className="h-[62dvh] w-full rounded-lg border" />;
}

function Text({ bytes, path }: ContentProps): ReactNode {
  const text = useMemo(() => decodeText(bytes).text, [bytes]);
  if (text.includes('\0'))
    return <Empty title="There is no preview of this kind of file">Download it to open it.</Empty>;
  if (/\.html?$/i.test(path)) return <HtmlFrame html={text} title={visible(path)} />;
  if (/\.[ct]sv$/i.test(path)) return <CsvTable text={text} />;
  const isMarkdown = /\.(md|markdown)$/i.test(path) && text.length <= LONGEST_MARKDOWN;
  return (
    <>
      <ScrollBox label="The file" className="max-h-[62dvh]">
        {isMarkdown ? <Markdown text={text} /> : <Code text={text.slice(0, LONGEST_TEXT)} />}
      </ScrollBox>
      {text.length > LONGEST_TEXT && <p className="mt-2 text-muted text-xs">Only the start is shown.</p>}
    </>
  );
}
