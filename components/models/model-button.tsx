import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { SIMULATOR } from '@/lib/models/catalogue';
import { SIMULATOR_NOTE, splitModelId } from './model-id';

const ModelDialog = lazyDialog(async () => (await import('./model-dialog')).ModelDialog);

const useDialogOpen = create(() => false);

export function openModelDialog(): void {
  useDialogOpen.setState(true);
}

export function ModelButton(): ReactNode {
  const { model, providers } = useStatus();
  const open = useDialogOpen();
  const { maker, name } = splitModelId(model);
  const lacksKey = providers.some(({ provider, needsKey, keySource }) => provider === maker && needsKey && !keySource);
  const simulated = maker === SIMULATOR;
  return (
    <>
      <Button
        onClick={openModelDialog}
        title={simulated ? SIMULATOR_NOTE : model}
        className="min-w-0 pr-2 max-sm:max-w-28 max-sm:pl-2"
      >
        <span
          className={clsx('size-2 shrink-0 rounded-full', simulated ? 'bg-edge' : lacksKey ? 'bg-bad' : 'bg-good')}
        />
        <span className="truncate">
          <span className="sr-only">Model: </span>
          {name}
        </span>
        {simulated && <span className="font-normal text-muted max-lg:hidden">rules, no language model</span>}
        {lacksKey && <span className="font-normal text-bad">no key</span>}
        <ChevronDown size={13} className="text-muted max-sm:hidden" />
      </Button>
      {open && <ModelDialog onClose={() => useDialogOpen.setState(false)} />}
    </>
  );
}
