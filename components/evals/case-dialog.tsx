import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import { type GradedCase, promptOf, type WrittenCheck } from '@/lib/evals/graded/case';
import { messageOf } from '@/lib/user-error';
import { CHECK_KINDS, type CheckRow, checkOf, rowOf } from './check-rows';
import { useEditSuite } from './evals-data';

interface CaseDialogProps {
  skill: string;
  existing?: { at: number; graded: GradedCase };
  onClose: () => void;
}

export function CaseDialog({ skill, existing, onClose }: CaseDialogProps): ReactNode {
  const graded = existing?.graded;
  const old = existing && { at: existing.at, was: promptOf(existing.graded) };
  // With no check of its own, a case is judged on its expected output, which is not a statement to edit.
  const oldStatements = graded?.expectations.filter((text) => text !== graded.expectedOutput) ?? [];
  const oldChecks = (graded?.checks ?? []) as WrittenCheck[];
  const [prompt, setPrompt] = useState(old?.was ?? '');
  const [expectedOutput, setExpectedOutput] = useState(graded?.expectedOutput ?? '');
  const [statements, setStatements] = useState(oldStatements.join('\n'));
  const [rows, setRows] = useState(oldChecks.map(rowOf));
  const [fault, setFault] = useState<string>();
  const [isDeleting, setDeleting] = useState(false);
  const edit = useEditSuite(skill, true);
  const change = (at: number, row: CheckRow): void => setRows(rows.with(at, row));

  function save(): void {
    try {
      const lines = statements.split('\n').flatMap((line) => line.trim() || []);
      const expectations = statements === oldStatements.join('\n') ? oldStatements : lines;
      const fields = {
        prompt,
        expectedOutput,
        expectations,
        checks: rows.filter(({ text }) => text.trim()).map(checkOf),
      };
      setFault(undefined);
      edit.mutate({ cases: old ? { ...old, set: fields } : { add: fields } }, { onSuccess: onClose });
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  return (
    <Dialog
      title={graded ? `Edit case ${graded.id}` : 'Add a case'}
      description="A task for the agent, and what a good answer does."
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <TextArea label="Prompt" value={prompt} onChange={({ target }) => setPrompt(target.value)} />
        <TextArea
          label="Expected output"
          hint="A note for the judge. It is judged itself if the case has no other check."
          value={expectedOutput}
          onChange={({ target }) => setExpectedOutput(target.value)}
        />
        <fieldset className="min-w-0 space-y-1.5">
          <legend className="font-medium">Checks that need no model</legend>
          {rows.map((row, at) => (
            <div key={at} className="flex flex-wrap items-center gap-1.5">
              <Select
                aria-label={`Kind of check ${at + 1}`}
                value={row.type}
                onChange={({ target }) => change(at, { ...row, type: target.value as CheckRow['type'] })}
              >
                {Object.entries(CHECK_KINDS).map(([type, { label }]) => (
                  <option key={type} value={type}>
                    {label}
                  </option>
                ))}
              </Select>
              <input
                aria-label={`Check ${at + 1}`}
                placeholder={CHECK_KINDS[row.type].example}
                spellCheck={false}
                value={row.text}
                onChange={({ target }) => change(at, { ...row, text: target.value })}
                className="field flex-1 basis-32"
              />
              <IconButton icon={X} label={`Remove check ${at + 1}`} onClick={() => setRows(rows.toSpliced(at, 1))} />
            </div>
          ))}
          <Button look="link" className="-ml-1.5" onClick={() => setRows([...rows, { type: 'contains', text: '' }])}>
            <Plus size={13} /> Add a check
          </Button>
        </fieldset>
        <TextArea
          label="Statements for a model to judge"
          hint="One on each line, such as “Names the time zone”."
          value={statements}
          onChange={({ target }) => setStatements(target.value)}
        />
        {(fault ?? edit.error) && (
          <Notice tone="bad" role="alert">
            {fault ?? edit.error?.message}
          </Notice>
        )}
        <DialogActions>
          {old && (
            <Button
              look={isDeleting ? 'danger' : 'plain'}
              className="mr-auto"
              onClick={() => (isDeleting ? edit.mutate({ cases: old }, { onSuccess: onClose }) : setDeleting(true))}
            >
              {isDeleting ? 'Really delete' : 'Delete'}
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={!prompt.trim()} busy={edit.isPending}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
