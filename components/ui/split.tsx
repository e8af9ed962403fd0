import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

export interface SplitPart {
  id: string;
  content: ReactNode;
  /** Pixels as a number, or a percentage. The part without one takes the rest. */
  size?: number | string;
  minSize: number;
}

interface SplitProps {
  /** The sizes that the person drags are remembered under this name. */
  id: string;
  orientation: 'horizontal' | 'vertical';
  parts: (SplitPart | false)[];
}

export function Split({ id, orientation, parts }: SplitProps): ReactNode {
  const shown = parts.filter((part) => part !== false);
  const saved = useDefaultLayout({ id, panelIds: shown.map((part) => part.id), onlySaveAfterUserInteractions: true });
  return (
    <Group orientation={orientation} defaultLayout={saved.defaultLayout} onLayoutChanged={saved.onLayoutChanged}>
      {shown.map((part, index) => (
        <Fragment key={part.id}>
          {index > 0 && (
            <Separator
              aria-label={`Resize the ${shown[index - 1]?.id} pane`}
              className={clsx(
                'z-10 bg-line focus-visible:outline-offset-0 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent',
                orientation === 'horizontal' ? 'w-px' : 'h-px',
              )}
            />
          )}
          <Panel id={part.id} defaultSize={part.size} minSize={part.minSize} style={{ overflow: 'hidden' }}>
            {part.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
