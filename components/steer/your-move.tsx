import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { request, workspaceUrl } from '@/components/data/http';
import { useRun } from '@/components/data/run';
import { useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { isFocusFree } from '@/components/ui/keep-focus';
import { Select } from '@/components/ui/select';
import { ErrorNotice } from '@/components/ui/states';
import { isInResourceFolder } from '@/lib/skills/paths';
import type { ToolDeclaration } from '@/lib/trace/request';
import { type SkillToolName, skillToolOf } from '@/lib/trace/tool-names';
import { visible } from '@/lib/trace/visible';
import { argsOf, type CallField, fieldsOf } from './call-fields';

const REPLY = '';

/** The form in which the person gives the model's next reply: a call to one of the tools on offer, or text. */
export function YourMove({ id, tools }: { id: string; tools: ToolDeclaration[] }): ReactNode {
  const { name: workspace, toolPrefix } = useWorkspace();
  const { url, steps } = useRun();
  const [picked, setPicked] = useState(REPLY);
  const [typed, setTyped] = useState(new Map<string, string>());
  const tool = tools.find(({ name }) => name === picked);
  const skillTool = tool && skillToolOf(tool.name, toolPrefix);
  const fields = tool ? fieldsOf(tool.parameters) : [];
  const lastLoaded = steps.findLast((step) => step.tool === 'load_skill' && step.outcome !== 'error')?.skill;
  const entered = (name: string): string =>
    typed.get(name) ?? ((name === 'skill_name' && skillTool && skillTool !== 'load_skill' && lastLoaded) || '');
  const type = (name: string, value: string): void => setTyped(new Map(typed).set(name, value));
  const suggest = useSuggestions(skillTool, entered('skill_name'));

  const send = useMutation({
    meta: { showsError: true },
    mutationFn: async () => {
      const body = tool ? { calls: [{ name: tool.name, args: argsOf(fields, entered) }] } : { text: entered(REPLY) };
      await request(`${workspaceUrl(workspace)}/replies/${id}`, { method: 'POST', body });
    },
  });
  const stop = useMutation({ mutationFn: () => request(`${url}/stop`, { method: 'POST' }) });

  // The form takes the composer's place, and with it the keyboard.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (isFocusFree()) form.current?.querySelector<HTMLElement>(':checked')?.focus();
  }, []);

  return (
    <form
      ref={form}
      aria-label="Your move"
      action={() => send.mutate()}
      className="flex max-h-[55dvh] min-h-0 flex-col rounded-xl border border-accent bg-page shadow-xs"
    >
      <div className="fades-below min-h-0 space-y-2.5 overflow-y-auto p-3 pb-1">
        <fieldset className="flex flex-wrap gap-1.5">
          <legend className="mb-1.5 font-semibold">
            You are the model. <span className="font-normal text-muted">Call a tool, or reply.</span>
          </legend>
          {[...tools.map(({ name }) => name), REPLY].map((name) => (
            <label
              key={name}
              className="relative flex h-7 cursor-pointer items-center rounded-md border px-2 text-xs outline-accent hover:bg-hover has-checked:border-accent has-checked:bg-selected has-checked:text-accent has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name="move"
                checked={name === picked}
                onChange={() => {
                  setPicked(name);
                  send.reset();
                }}
                className="absolute inset-0 size-full cursor-pointer opacity-0"
              />
              {name ? <span className="font-mono">{visible(name)}</span> : 'Reply'}
            </label>
          ))}
        </fieldset>
        {tool?.description && <p className="text-muted wrap-anywhere">{visible(tool.description)}</p>}
        {fields.map((field) => (
          <Argument
            key={`${picked} ${field.name}`}
            field={field}
            value={entered(field.name)}
            suggestions={suggest(field.name)}
            onChange={(value) => type(field.name, value)}
          />
        ))}
        {!tool && (
          <textarea
            aria-label="The model's reply"
            required
            placeholder="What the model says. This ends the turn."
            value={entered(REPLY)}
            onChange={({ target }) => type(REPLY, target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              form.current?.requestSubmit();
            }}
            className="field field-sizing-content block h-auto! min-h-14 py-1.5"
          />
        )}
      </div>
      <ErrorNotice error={send.error} className="mx-3 mt-1" />
      <div className="flex justify-end gap-2 p-2">
        <Button onClick={() => stop.mutate()}>
          <Square size={11} className="fill-current" /> Stop
        </Button>
        <Button look="primary" type="submit" busy={send.isPending || send.isSuccess}>
          {tool ? 'Call' : 'Send reply'}
        </Button>
      </div>
    </form>
  );
}

/** The names and paths that the toolset's own tools take. */
function useSuggestions(tool: SkillToolName | undefined, skillName: string): (field: string) => string[] {
  const offered = useWorkspace().skills.filter(({ standing }) => standing === 'offered');
  return (field) => {
    if (tool && field === 'skill_name') return offered.flatMap(({ name }) => name ?? []);
    const files = tool && field === 'file_path' ? (offered.find(({ name }) => name === skillName)?.files ?? []) : [];
    return files.filter((path) =>
      tool === 'run_skill_script' ? path.startsWith('scripts/') : isInResourceFolder(path),
    );
  };
}

interface ArgumentProps {
  field: CallField;
  value: string;
  suggestions: string[];
  onChange: (value: string) => void;
}

const MOST_SHOWN = 6;

function Argument({
  field: { name, kind, required, description, options, example },
  value,
  suggestions,
  onChange,
}: ArgumentProps): ReactNode {
  const id = useId();
  const label = `${visible(name)}${required ? '' : ' (optional)'}`;
  if (kind === 'choice') {
    return (
      <div className="flex flex-col items-start" title={description}>
        <label htmlFor={id} className="font-medium leading-6">
          {label}
        </label>
        <Select id={id} required={required} value={value} onChange={({ target }) => onChange(target.value)}>
          <option value="">Not given</option>
          {options.map((option) => (
            <option key={JSON.stringify(option)} value={JSON.stringify(option)}>
              {typeof option === 'string' ? option : JSON.stringify(option)}
            </option>
          ))}
        </Select>
      </div>
    );
  }
  const matching = suggestions.includes(value)
    ? []
    : suggestions.filter((each) => each.toLowerCase().includes(value.toLowerCase()));
  return (
    <div>
      <Field
        label={label}
        hint={suggestions.length > 0 ? undefined : description}
        required={required}
        placeholder={example}
        list={suggestions.length > 0 ? id : undefined}
        {...(kind === 'number' && { type: 'number', step: 'any' })}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={id}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <div className="-mx-1.5 flex flex-wrap">
        {matching.slice(0, MOST_SHOWN).map((suggestion) => (
          <Button key={suggestion} look="link" className="font-mono text-xs" onClick={() => onChange(suggestion)}>
            {visible(suggestion)}
          </Button>
        ))}
      </div>
    </div>
  );
}
