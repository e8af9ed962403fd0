import { type ReactNode, useState } from 'react';
import { openModelDialog } from '@/components/models/model-button';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import { formatNumber } from '@/lib/trace/format';

interface BlockProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Block({ title, hint, actions, children }: BlockProps): ReactNode {
  return (
    <section aria-label={title} className="space-y-2.5">
      <div className="flex flex-wrap items-end gap-x-3 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-56">
          <h3 className="font-semibold text-base">{title}</h3>
          {hint && <p className="text-muted text-xs wrap-anywhere">{hint}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Table({ label, head, children }: { label: string; head: ReactNode[]; children: ReactNode }): ReactNode {
  return (
    <ScrollBox label={label} className="rounded-lg border">
      <table className="w-full text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5 [&_tbody_th]:font-normal [&_tbody_tr]:border-t">
        <thead className="bg-panel text-muted text-xs">
          <tr>
            {head.map((title, column) => (
              <th key={column} scope="col" className="font-medium">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </ScrollBox>
  );
}

interface ShouldSelectProps {
  label: string;
  value: boolean;
  quiet?: boolean;
  onChange: (should: boolean) => void;
}

export function ShouldSelect({ label, value, quiet, onChange }: ShouldSelectProps): ReactNode {
  return (
    <Select
      aria-label={label}
      quiet={quiet}
      value={String(value)}
      onChange={({ target }) => onChange(target.value === 'true')}
    >
      <option value="true">Should load</option>
      <option value="false">Should not load</option>
    </Select>
  );
}

export function SimulatorNotice({ children }: { children: ReactNode }): ReactNode {
  const choose = (
    <Button look="link" onClick={openModelDialog}>
      Choose a model
    </Button>
  );
  return (
    <Notice tone="info" action={choose}>
      {children}
    </Notice>
  );
}

export function Blank({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-lg border border-dashed px-5 py-6 text-center">
      <p className="font-medium">{title}</p>
      <p className="mx-auto mt-1 max-w-md text-muted">{children}</p>
    </div>
  );
}

/** The start of a long list, and a button for the next part of it. */
export function useFirst<Item>(items: readonly Item[], step: number): [shown: Item[], more: ReactNode] {
  const [limit, setLimit] = useState(step);
  const more = items.length > limit && (
    <Button look="link" onClick={() => setLimit(limit * 3)}>
      Show more ({formatNumber(items.length - limit)} left)
    </Button>
  );
  return [items.slice(0, limit), more];
}
