import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  children: ReactNode;
}

/** Its content is mounted only while it is open. */
export function Disclosure({ summary, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-7 w-full items-center gap-1.5 rounded-md pr-1 text-left hover:bg-hover"
      >
        <ChevronRight size={13} className={`shrink-0 text-muted ${open ? 'rotate-90' : ''}`} />
        {summary}
      </button>
      {open && <div className="mt-1 mb-2 space-y-1.5">{children}</div>}
    </div>
  );
}
