import { type ReactNode, useMemo, useState } from 'react';
import { Button } from '@/components/ui/button';
import { asText, Code } from '@/components/ui/code';
import { readCatalogue } from '@/lib/models/simulator/read-catalogue';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

const SHOWN_AT_FIRST = 50;

/** The names and descriptions in a `list_skills` result or a system instruction. */
export function CatalogueList({ source }: { source: unknown }): ReactNode {
  const skills = useMemo(() => readCatalogue(source), [source]);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (!skills?.length) return <Code text={skills ? '' : asText(source)} />;
  return (
    <>
      <dl className="space-y-2 rounded-lg border bg-panel px-3 py-2 text-xs wrap-anywhere">
        {skills.slice(0, limit).map(({ name, description }) => (
          <div key={name}>
            <dt className="font-mono font-semibold text-l1">{visible(name)}</dt>
            <dd>{visible(description)}</dd>
          </div>
        ))}
      </dl>
      {skills.length > limit && (
        <Button look="link" onClick={() => setLimit(skills.length)}>
          Show all {count(skills.length, 'skill')}
        </Button>
      )}
    </>
  );
}
