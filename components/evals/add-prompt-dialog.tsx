import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { answersToItsName, useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { ErrorNotice, Notice } from '@/components/ui/states';
import type { Turn } from '@/lib/trace/step';
import { useEditSuite } from './evals-data';
import { openEvals } from './evals-tab';
import { ShouldSelect } from './parts';

export function AddPromptDialog({ turn, onClose }: { turn: Turn; onClose: () => void }): ReactNode {
  const names = useWorkspace().skills.flatMap((each) => (answersToItsName(each) && each.name) || []);
  const loaded = turn.steps.find((step) => step.tool === 'load_skill' && names.includes(step.skill ?? ''))?.skill;
  const [skill, setSkill] = useState(loaded ?? names[0] ?? '');
  const [query, setQuery] = useState(turn.prompt);
  const [should, setShould] = useState(true);
  const edit = useEditSuite(skill, true);

  function onSuccess(): void {
    const onClick = (): void => openEvals(skill);
    toast(`Added to the trigger test of ${skill}.`, { action: { label: 'Show', onClick } });
    onClose();
  }

  return (
    <Dialog
      title="Add to a trigger test"
      description="The prompt is played in a new chat each time, so it must make sense alone."
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          edit.mutate({ prompts: { add: [{ query: query.trim(), should_trigger: should }] } }, { onSuccess });
        }}
      >
        <TextArea label="Prompt" value={query} onChange={({ target }) => setQuery(target.value)} />
        <div className="flex flex-wrap items-center gap-2">
          <ShouldSelect label="Expected" value={should} onChange={setShould} />
          <Select aria-label="Skill" value={skill} onChange={({ target }) => setSkill(target.value)}>
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </div>
        {names.length === 0 && <Notice tone="info">This workspace has no skill to test yet.</Notice>}
        <ErrorNotice error={edit.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={!skill || !query.trim()} busy={edit.isPending}>
            Add
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
