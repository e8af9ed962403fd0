import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSelection } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import type { Diagnostic } from '@/lib/skills/diagnostic';
import { applyFix } from './fixes';
import { useCursorLine } from './monaco/code-editor';
import { focusEditor, openPath } from './open-path';

const TONES = { error: 'bad', warning: 'warn', info: 'muted' } as const;

/** One problem of the open file, with its fixes: the one stepped to, else the one at the cursor, else the worst. */
export function ProblemStrip({ path, diagnostics }: { path: string; diagnostics: Diagnostic[] }): ReactNode {
  const workspace = useWorkspace();
  const cursorLine = useCursorLine();
  const line = Number(useSelection((selection) => selection.line)) || cursorLine;
  const [stepped, setStepped] = useState(-1);
  const atLine = diagnostics[stepped]?.line === line ? stepped : diagnostics.findIndex((each) => each.line === line);
  const index = Math.max(atLine, 0);
  const problem = diagnostics[index];
  if (!problem) return null;

  function step(by: number): void {
    const next = (index + by + diagnostics.length) % diagnostics.length;
    setStepped(next);
    openPath(workspace, path, diagnostics[next]?.line);
  }

  return (
    <section
      aria-label="Problem in this file"
      className="flex shrink-0 flex-wrap items-start gap-x-1 border-t py-1 pr-2 pl-2.5"
    >
      <div className="flex min-w-0 flex-1 basis-96 items-start gap-1">
        <button
          type="button"
          className="flex h-6 shrink-0 items-center rounded-md px-1"
          onClick={() => {
            step(0);
            focusEditor();
          }}
        >
          <Badge tone={TONES[problem.severity]}>
            <span className="sr-only">{problem.severity} on </span>Line {problem.line}
          </Badge>
        </button>
        <p
          aria-live="polite"
          title={`${problem.message} (${problem.code})`}
          className="my-0.5 line-clamp-5 wrap-anywhere"
        >
          {problem.message}
        </p>
      </div>
      <div className="ml-auto flex min-w-0 flex-wrap items-center justify-end">
        {problem.fixes?.map((fix) => (
          <Button
            key={fix.title}
            look="link"
            title={fix.title}
            className="max-w-full"
            onClick={() => applyFix(workspace, path, fix)}
          >
            <span className="truncate">{fix.title}</span>
          </Button>
        ))}
        {diagnostics.length > 1 && (
          <span className="flex items-center text-2xs text-muted tabular-nums">
            <IconButton icon={ChevronLeft} label="Previous problem" className="size-6!" onClick={() => step(-1)} />
            {index + 1} of {diagnostics.length}
            <IconButton icon={ChevronRight} label="Next problem" className="size-6!" onClick={() => step(1)} />
          </span>
        )}
      </div>
    </section>
  );
}
