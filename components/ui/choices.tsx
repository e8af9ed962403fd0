import { type ReactNode, useId } from 'react';

interface ChoicesProps<Id extends string> {
  label: string;
  choices: readonly { id: Id; label: string; summary: string }[];
  value: Id;
  onChange: (id: Id) => void;
}

/** Radio buttons, each with a line that explains it. */
export function Choices<Id extends string>({ label, choices, value, onChange }: ChoicesProps<Id>): ReactNode {
  const name = useId();
  return (
    <fieldset className="space-y-1.5">
      <legend className="font-medium">{label}</legend>
      {choices.map((choice) => (
        <label
          key={choice.id}
          className="flex cursor-pointer items-start gap-2.5 rounded-lg border px-3 py-2 has-checked:border-accent has-checked:bg-selected"
        >
          <input
            type="radio"
            name={name}
            checked={choice.id === value}
            onChange={() => onChange(choice.id)}
            className="mt-1 accent-accent"
          />
          <span>
            <span className="block font-medium">{choice.label}</span>
            <span className="text-muted text-xs">{choice.summary}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
