import { type ReactNode, useState } from 'react';
import type { DialogProps } from '@/components/data/dialog';
import { useWorkspace } from '@/components/data/workspace';
import { Choices } from '@/components/ui/choices';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { toValidName } from '@/lib/skills/names';
import { TEMPLATE_IDS, TEMPLATES, type TemplateId } from '@/lib/workspace/edit/templates';
import { applyChange } from './changes';
import { focusEditor } from './open-path';

/** A field that takes any words, and the valid name that they make. */
function useNameField(initial: string): [name: string, field: ReactNode] {
  const { context } = useWorkspace();
  const [typed, setTyped] = useState(initial);
  const isSnakeCase = context.snakeCaseNames && /^[a-z\d]+(?:_[a-z\d]+)+$/.test(typed);
  const name = isSnakeCase ? typed : toValidName(typed) || typed;
  const hint = name === typed ? 'Lower-case letters, digits and hyphens.' : `It will be named ${name}.`;
  return [
    name,
    <Field
      key="name"
      label="Name"
      required
      hint={hint}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />,
  ];
}

export function NewSkillDialog({ onClose }: DialogProps<'new-skill'>): ReactNode {
  const workspace = useWorkspace();
  const [name, nameField] = useNameField('');
  const [description, setDescription] = useState('');
  const [template, setTemplate] = useState<TemplateId>('instructions');

  async function create(): Promise<void> {
    await applyChange(workspace, { kind: 'create-skill', name, description, template }, `Created the skill ${name}.`);
    focusEditor();
  }

  return (
    <FormDialog
      title="New skill"
      description="It gets a folder in this workspace, and is offered from the next message."
      action="Create"
      onSubmit={create}
      onClose={onClose}
    >
      {nameField}
      <Field
        label="Description"
        required
        maxLength={1024}
        placeholder="Plans a trip by boat. Use when someone asks about tides or ports."
        hint="Say what it does and when to use it. The model chooses a skill by this alone."
        value={description}
        onChange={({ target }) => setDescription(target.value)}
      />
      <Choices
        label="Template"
        choices={TEMPLATE_IDS.map((id) => ({ id, ...TEMPLATES[id] }))}
        value={template}
        onChange={setTemplate}
      />
    </FormDialog>
  );
}

export function RenameSkillDialog({ skill, onClose }: DialogProps<'rename-skill'>): ReactNode {
  const workspace = useWorkspace();
  const [name, nameField] = useNameField(skill.name ?? '');
  const hasOwnFolder = skill.source !== 'inline' && skill.id !== '.';
  return (
    <FormDialog
      title={`Rename ${skill.name ?? skill.id}`}
      description={
        hasOwnFolder ? 'Its folder and its entry in agent.yaml are renamed with it.' : 'Only its name changes.'
      }
      action="Rename"
      onSubmit={() => applyChange(workspace, { kind: 'rename-skill', skill: skill.id, name }, `Renamed it to ${name}.`)}
      onClose={onClose}
    >
      {nameField}
    </FormDialog>
  );
}
