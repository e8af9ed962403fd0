import { type ComponentType, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { toast } from 'sonner';

/** A dialog whose code is fetched when it first opens. If that fails, it says so and closes. */
export function lazyDialog<Props extends { onClose: () => void }>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each dialog, at the top of a module
  return function LazyDialog(props: Props): ReactNode {
    const [Loaded, setLoaded] = useState<ComponentType<Props>>();
    const fail = useEffectEvent(() => {
      toast.error('Could not open the dialog. Check that Skillyard is running, then reload the page.');
      props.onClose();
    });
    useEffect(() => {
      load().then((component) => setLoaded(() => component), fail);
    }, []);
    return Loaded && <Loaded {...props} />;
  };
}
