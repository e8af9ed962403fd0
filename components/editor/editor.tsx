import { lazy, type ReactNode, Suspense } from 'react';
import { Boundary } from '@/components/ui/boundary';
import { Button } from '@/components/ui/button';
import { Empty, Loading } from '@/components/ui/states';

const FilePane = lazy(async () => ({ default: (await import('./file-pane')).FilePane }));

/** For when a file is about to be opened. A failure shows once it is. */
export function preloadEditor(): void {
  import('./file-pane').catch(() => {});
}

/** The selected file, in its tab. `openFile` and `openPath` select one. Its code is fetched on first use. */
export function Editor(): ReactNode {
  return (
    <section aria-label="File" className="@container flex h-full min-h-0 flex-col">
      <Boundary fallback={() => <Failed />}>
        <Suspense fallback={<Loading what="the editor" />}>
          <FilePane />
        </Suspense>
      </Boundary>
    </section>
  );
}

function Failed(): ReactNode {
  return (
    <Empty title="The editor could not be loaded">
      Check that Skillyard is running.
      <Button look="link" onClick={() => location.reload()}>
        Reload the page
      </Button>
    </Empty>
  );
}
