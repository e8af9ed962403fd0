'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FullPage } from '@/components/ui/states';

export default function ErrorPage({ error }: { error: Error }): ReactNode {
  return (
    <FullPage
      title="The workbench failed"
      detail={`Your chats and files are safe on the server. The cause: ${error.message}`}
    >
      <Button onClick={() => location.reload()}>Reload</Button>
    </FullPage>
  );
}
