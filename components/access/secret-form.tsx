import { type FormEvent, type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { useChangeAccess } from './use-access';

/** Asks for a secret's value, and for its name unless that is given. */
export function SecretForm({ name: given }: { name?: string }): ReactNode {
  const [name, setName] = useState(given ?? '');
  const [value, setValue] = useState('');
  const { mutate, error, isPending } = useChangeAccess(true);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const onSuccess = (): void => {
      setName(given ?? '');
      setValue('');
    };
    mutate({ kind: 'secret', name: name.trim(), value: value.trim() }, { onSuccess });
  }

  return (
    <form onSubmit={submit} className="mt-1.5 flex flex-wrap gap-2">
      {!given && (
        <input
          aria-label="Name of the secret"
          placeholder="NAME"
          autoComplete="off"
          spellCheck={false}
          value={name}
          onChange={({ target }) => setName(target.value)}
          className="field flex-1 basis-24 font-mono"
        />
      )}
      <input
        type="password"
        aria-label={`Value of ${given ?? 'the secret'}`}
        placeholder="Value"
        autoComplete="new-password"
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that was just pressed.
        autoFocus={!!given}
        value={value}
        onChange={({ target }) => setValue(target.value)}
        className="field flex-1 basis-24"
      />
      <Button type="submit" disabled={!name.trim() || !value.trim()} busy={isPending}>
        Save
      </Button>
      {error && (
        <p role="alert" className="basis-full text-bad text-xs">
          {error.message}
        </p>
      )}
    </form>
  );
}
