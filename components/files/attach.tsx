import { Paperclip, X } from 'lucide-react';
import { type ClipboardEvent, type DragEvent, type ReactNode, useRef } from 'react';
import { toast } from 'sonner';
import { create } from 'zustand';
import { Button, IconButton } from '@/components/ui/button';
import { attachmentProblem } from '@/lib/trace/attachments';
import type { Part } from '@/lib/trace/event';
import { formatBytes } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

/** The files that will go with the next prompt. */
export const useDraftFiles = create<{ files: File[] }>(() => ({ files: [] }));

export function setDraftFiles(files: File[]): void {
  useDraftFiles.setState({ files });
}

export function partsOf(files: readonly File[]): Promise<Part[]> {
  const read = (file: File): Promise<Part> =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onerror = () =>
        reject(new Error(`${file.name} cannot be read. It may be a folder, or have changed since it was attached.`));
      reader.onload = () => {
        const data = String(reader.result).split(';base64,')[1] ?? '';
        resolve({ inlineData: { mimeType: file.type || 'application/octet-stream', data, displayName: file.name } });
      };
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

export interface Attached {
  files: File[];
  onChange(files: File[]): void;
}

/** A file takes the place of an earlier one of its name. */
function add({ files, onChange }: Attached, added: Iterable<File>): void {
  const next = [...new Map([...files, ...added].map((file) => [file.name, file])).values()];
  const problem = attachmentProblem(next);
  if (problem) toast.error(problem);
  else onChange(next);
}

interface Handlers {
  onDragOver(event: DragEvent): void;
  onDrop(event: DragEvent): void;
  onPaste(event: ClipboardEvent): void;
}

/** For an element that takes dropped and pasted files. A folder is left to the page, which imports it. */
export function takesFiles(attached: Attached): Handlers {
  return {
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop(event) {
      const { items, files } = event.dataTransfer;
      if (files.length === 0 || [...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return;
      event.preventDefault();
      add(attached, files);
    },
    onPaste({ clipboardData: { files, types } }) {
      // Office programs copy a picture of the text along with it.
      if (files.length > 0 && !types.includes('text/plain')) add(attached, files);
    },
  };
}

export function AttachButton({ className, ...attached }: Attached & { className?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        look="quiet"
        className={className}
        title="Attach files, or drop or paste them here"
        onClick={() => input.current?.click()}
      >
        <Paperclip size={14} /> <span className="@max-md:sr-only">Attach</span>
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label="Files to attach"
        onChange={({ target }) => {
          add(attached, [...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}

export function AttachedFiles({ files, onChange, className = '' }: Attached & { className?: string }): ReactNode {
  if (files.length === 0) return null;
  return (
    <ul aria-label="Attached files" className={`flex max-h-28 flex-wrap gap-1.5 overflow-y-auto ${className}`}>
      {files.map((file) => (
        <li key={file.name} className="flex max-w-full items-center gap-2 rounded-lg border bg-panel pl-2.5 text-xs">
          <span className="truncate font-mono">{visible(file.name)}</span>
          <span className="whitespace-nowrap text-muted">{formatBytes(file.size)}</span>
          <IconButton
            icon={X}
            label={`Remove ${visible(file.name)}`}
            onClick={() => onChange(files.filter((other) => other !== file))}
          />
        </li>
      ))}
    </ul>
  );
}
