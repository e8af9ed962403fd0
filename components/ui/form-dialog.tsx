import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { ErrorNotice } from './states';

interface FormDialogProps {
  title: string;
  description: ReactNode;
  /** The label of the button that submits. */
  action: string;
  look?: 'primary' | 'danger';
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, description, action, look = 'primary', onSubmit, onClose, children } = props;
  const submit = useMutation({ mutationFn: onSubmit, meta: { showsError: true } });
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(undefined, { onSuccess: onClose });
        }}
      >
        {children}
        <ErrorNotice error={submit.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button look={look} type="submit" busy={submit.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
