import type { ReactNode } from 'react';
import { Workbench } from '@/components/shell/workbench';

export default function Page(): ReactNode {
  return <Workbench />;
}
