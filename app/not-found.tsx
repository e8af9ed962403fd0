import type { ReactNode } from 'react';
import { FullPage } from '@/components/ui/states';

export default function NotFound(): ReactNode {
  return (
    <FullPage title="There is no page here" detail="Check the address for a typing mistake.">
      <a href="/" className="text-accent underline underline-offset-2">
        Open the workbench
      </a>
    </FullPage>
  );
}
