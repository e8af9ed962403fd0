import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { Badge } from '@/components/ui/badge';
import { CODE_BOX, CodeSection } from '@/components/ui/code';
import { visible } from '@/lib/trace/visible';

const LOOKS: Record<string, string> = { '+': 'bg-good/12', '-': 'bg-bad/12', '@': 'text-muted' };

interface ChangedLinesProps {
  before: string;
  after: string;
  labels: [before: string, after: string];
}

/** Only the lines in which two texts differ, with a few around them. */
export function ChangedLines({ before, after, labels }: ChangedLinesProps): ReactNode {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: 2000 });
    return patch?.hunks.flatMap(({ newStart, lines }) => [
      `@ line ${newStart}`,
      ...lines.filter((line) => line[0] !== '\\'),
    ]);
  }, [before, after]);
  if (!lines)
    return [before, after].map((text, index) => <CodeSection key={labels[index]} title={labels[index]} value={text} />);
  if (lines.length === 0) return <p className="text-muted">The two texts are the same.</p>;
  return (
    <div className="space-y-1.5">
      <p className="flex gap-2">
        <Badge tone="bad">− {labels[0]}</Badge>
        <Badge tone="good">+ {labels[1]}</Badge>
      </p>
      <pre className={CODE_BOX}>
        {lines.map((line, index) => (
          <span key={index} className={`-mx-3 block pr-3 pl-7 -indent-4 ${LOOKS[line.charAt(0)] ?? ''}`}>
            {line[0]} {visible(line.slice(1))}
          </span>
        ))}
      </pre>
    </div>
  );
}
