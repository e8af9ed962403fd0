import { type ComponentProps, type ReactNode, useState } from 'react';
import { useRun } from '@/components/data/run';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import type { Step } from '@/lib/trace/step';

const ForkDialog = lazyDialog(async () => (await import('./fork-dialog')).ForkDialog);

export function ForkButton({ step, ...props }: { step: Step | undefined } & ComponentProps<typeof Button>): ReactNode {
  const { url, isLoose } = useRun();
  // The step is fixed when the dialog opens, whatever the selection does meanwhile.
  const [at, setAt] = useState<Step>();
  if (!url || isLoose) return null;
  return (
    <>
      <Button disabled={!step} onClick={() => setAt(step)} {...props} />
      {at && <ForkDialog step={at} onClose={() => setAt(undefined)} />}
    </>
  );
}
