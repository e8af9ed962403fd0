import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { toast } from 'sonner';

/** A dialog whose code is fetched when it first opens. If that fails, it says so and closes. */
export function lazyDialog<Props extends { onClose: () => void }>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return function LazyDialog(props: Props): ReactNode {
    const [Loaded, setLoaded] = useState<ComponentType<Props>>();
    useEffect(() => {
      load().then(
        (component) => setLoaded(() => component),
        () => {
          toast.error('Could not open the dialog. Check that Skillyard is running, then reload the page.');
          props.onClose();
        },
      );
    }, []);
    return Loaded && <Loaded {...props} />;
  };
}
