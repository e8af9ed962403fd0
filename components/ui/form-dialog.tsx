import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { Notice } from './states';

interface FormDialogProps {
  title: string;
  description: ReactNode;
  /** The label of the button that submits. */
  action: string;
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, description, action, onSubmit, onClose, children }: FormDialogProps): ReactNode {
  const submit = useMutation({ mutationFn: onSubmit, meta: { showsError: true } });
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (!submit.isPending) submit.mutate(undefined, { onSuccess: onClose });
        }}
      >
        {children}
        {submit.error && (
          <Notice tone="bad" role="alert">
            {submit.error.message}
          </Notice>
        )}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit">
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
