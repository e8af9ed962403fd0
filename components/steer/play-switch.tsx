import type { ReactNode } from 'react';
import { select, useSelection } from '@/components/data/selection';
import { Switch } from '@/components/ui/switch';

/** While it is on, the person answers their own prompts, as the model would. */
export function PlaySwitch(): ReactNode {
  const on = useSelection(({ play }) => !!play);
  return (
    <span
      className="mr-auto flex items-center text-muted text-xs"
      title="Pick each call and write each reply yourself. It needs no key."
    >
      <label htmlFor="play-the-model" className="whitespace-nowrap">
        Play the model
      </label>
      <Switch id="play-the-model" on={on} onClick={() => select({ play: on ? undefined : 'on' })} />
    </span>
  );
}
