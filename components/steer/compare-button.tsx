import { Columns2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChatAddress } from '@/components/data/http';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';

const CompareDialog = lazyDialog(async () => (await import('./compare-dialog')).CompareDialog);

export function CompareButton({ chat }: { chat: ChatAddress }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" title="Compare with another chat" onClick={() => setOpen(true)}>
        <Columns2 size={14} /> <span className="@max-md:sr-only">Compare</span>
      </Button>
      {open && <CompareDialog chat={chat} onClose={() => setOpen(false)} />}
    </>
  );
}
