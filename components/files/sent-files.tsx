import { type ReactNode, useMemo } from 'react';
import { attachmentOf, sizeOf } from '@/lib/trace/attachments';
import type { Part } from '@/lib/trace/event';
import { FileCards } from './file-cards';

/** The files that came with a prompt. */
export function SentFiles({ parts }: { parts: Part[] }): ReactNode {
  const files = useMemo(
    () =>
      parts
        .flatMap((part) => attachmentOf(part) ?? [])
        .map((file) => {
          const type = /^image\/[\w+]+$/.test(file.mimeType) ? file.mimeType : 'application/octet-stream';
          return { path: file.name, size: sizeOf(file), url: `data:${type};base64,${file.data}` };
        }),
    [parts],
  );
  return <FileCards files={files} isOwn />;
}
