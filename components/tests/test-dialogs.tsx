import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { request, requestJson } from '@/components/data/http';
import { closeReplay, openTest } from '@/components/data/selection';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { useTestsUrl } from './use-tests';

interface TestDialogProps {
  id: string;
  onClose: () => void;
}

const fileOf = (id: string): string => id.replace(/(?<=\.json)#.*/i, '');

export function RenameTestDialog({ id, onClose }: TestDialogProps): ReactNode {
  const url = useTestsUrl(id);
  const [name, setName] = useState(fileOf(id).replace(/\.json$/i, ''));

  async function rename(): Promise<void> {
    const renamed = await requestJson<{ id: string }>(url, { method: 'PATCH', body: { name } });
    onClose();
    openTest(renamed.id);
  }

  return (
    <FormDialog
      title="Rename the test"
      description="A name that ends in _xfail lets it fail without failing the suite."
      action="Rename"
      onSubmit={rename}
      onClose={onClose}
    >
      <Field label="Name" value={name} onChange={({ target }) => setName(target.value)} />
    </FormDialog>
  );
}

export function DeleteTestDialog({ id, onClose }: TestDialogProps): ReactNode {
  const url = useTestsUrl(id);
  const remove = useMutation({ mutationFn: () => request(url, { method: 'DELETE' }), onSuccess: closeReplay });
  const whole = id === fileOf(id) ? '' : ', with all its cases';
  return (
    <Dialog
      title="Delete the test?"
      description={`This removes tests/${fileOf(id)} from the workspace${whole}.`}
      onClose={onClose}
    >
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
          Delete
        </Button>
      </DialogActions>
    </Dialog>
  );
}
