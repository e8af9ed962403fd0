import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { IconButton } from './button';

interface DialogProps {
  title: string;
  description: ReactNode;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is mounted, so that its code can be loaded on first use. */
export function Dialog({ title, description, onClose, wide, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const hasInput = useRef(false);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-[#000]/45 p-3 sm:pt-[10vh]">
          <Primitive.Content
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            onInput={({ target }) => {
              hasInput.current ||= (target as Element).matches('textarea, form input');
            }}
            // A stray click must not cost what was typed, and one on a toast is not meant for the dialog.
            onInteractOutside={(event) => {
              if (hasInput.current || (event.target as Element).closest('[data-sonner-toaster]'))
                event.preventDefault();
            }}
            className={`relative w-full rounded-xl border bg-page p-5 shadow-2xl outline-none ${wide ? 'max-w-5xl' : 'max-w-xl'}`}
          >
            <Primitive.Title className="pr-8 font-semibold text-[1rem] wrap-anywhere">{title}</Primitive.Title>
            <Primitive.Description className="mt-1 mb-4 text-muted wrap-anywhere">{description}</Primitive.Description>
            {children}
            <Primitive.Close asChild>
              <IconButton icon={X} label="Close" className="absolute top-4 right-4" />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-4 flex flex-wrap justify-end gap-2">{children}</div>;
}
