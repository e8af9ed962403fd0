import type { ReactNode } from 'react';
import { openDialog } from '@/components/data/dialog';
import { Button } from '@/components/ui/button';

const WAYS = [
  { way: 'files', label: 'Browse' },
  { way: 'address', label: 'From GitHub' },
  { way: 'text', label: 'Paste' },
] as const;

export function DropHint(): ReactNode {
  return (
    <div className="m-3 mt-1.5 shrink-0 rounded-xl border border-dashed px-1 py-2.5 text-center">
      <p className="text-muted pointer-coarse:hidden">Drop a skill folder, .zip or trace</p>
      {WAYS.map(({ way, label }) => (
        <Button key={way} look="link" onClick={() => openDialog({ kind: 'import', start: { way } })}>
          {label}
        </Button>
      ))}
    </div>
  );
}
